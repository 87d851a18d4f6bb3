package io.corvid.platform.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RequirementsTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "(osgi.wiring.package=p) | package p in version 0.0.0 or later",
                "(&(osgi.wiring.package=p)(version>=1.2.0)) | package p in version 1.2.0 or later",
                "(&(osgi.wiring.package=p)(version>=1.2.0)(!(version>=2.0.0))) | package p in version [1.2.0,2.0.0)",
                "(&(osgi.wiring.package=p)(!(version<=1.0.0))(version<=2.0.0)) | package p in version (1.0.0,2.0.0]"
            })
    void aMissingImportIsNamedWithItsRange(String filter, String words) {
        assertThat(Requirements.describe("osgi.wiring.package", filter)).isEqualTo(words);
    }
}
