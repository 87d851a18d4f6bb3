package io.corvid.platform.config;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MaskingTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            corvid.system.id        | payments                 | payments
            corvid.audit.http.token | abc                      | [hidden]
            corvid.plugin.ldap.dsn  | abc                      | [hidden]
            corvid.http.listener    | http://127.0.0.1:8080    | http://127.0.0.1:8080
            corvid.audit.http.url   | https://siem/hooks/abc?x | https://siem/[hidden]
            corvid.audit.http.url   | https://me:abc@siem?abc  | https://[hidden]@siem?[hidden]
            """)
    void whatMayBeSecretIsHidden(String key, String value, String shown) {
        assertThat(Masking.shown(key, value)).isEqualTo(shown);
    }
}
