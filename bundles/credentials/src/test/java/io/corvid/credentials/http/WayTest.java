package io.corvid.credentials.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WayTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                   | false | true  | []
            ' None '             | false | false | []
            password             | false | true  | [PASSWORD]
            Password,certificate | true  | false | [CERTIFICATE, PASSWORD]
            """)
    void whatIsSafeOrExplicitIsTaken(String value, boolean secure, boolean loopback, String ways) throws IOException {
        assertThat(Way.chosen("key", value, secure, loopback)).hasToString(ways);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''            | true  | false | has no authentication
            kerberos      | false | false | needs TLS
            certificate   | false | true  | needs TLS
            password,none | true  | true  | or say none
            """)
    void allElseIsRefused(String value, boolean secure, boolean loopback, String cause) {
        assertThatThrownBy(() -> Way.chosen("key", value, secure, loopback)).hasMessageContaining(cause);
    }
}
