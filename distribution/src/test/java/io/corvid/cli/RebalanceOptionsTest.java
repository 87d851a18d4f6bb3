package io.corvid.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RebalanceOptionsTest {
    @ParameterizedTest
    @CsvSource({"2048, 2048", "10kb, 10240", "'100 MB/s', 104857600", "1GiB, 1073741824"})
    void aRateIsReadAsPeopleWriteIt(String typed, long bytes) {
        assertThat(RebalanceOptions.bytes(typed)).isEqualTo(bytes);
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "-5MB", "1.5GB", "fast", "100Mbit"})
    void anythingElseIsRefused(String typed) {
        assertThatThrownBy(() -> RebalanceOptions.bytes(typed)).hasMessageContaining("--throttle");
    }
}
