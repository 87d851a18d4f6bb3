package io.corvid.platform.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClearSecretsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ssl.key.password                      | abc                                  | true
            ssl.key.password                      | abc${vault:a/b:c}                    | true
            ssl.key.password                      | $${vault:a/b:c}                      | true
            ssl.key.password                      | ${file:/a:b}                         | false
            ssl.key.password                      | ''                                   | false
            ssl.keystore.key                      | -----BEGIN PRIVATE KEY               | true
            ssl.keystore.key                      | -----BEGIN ENCRYPTED PRIVATE KEY     | false
            corvid.vault.secret.id                | abc                                  | true
            corvid.vault.token.file               | /run/token                           | false
            corvid.plugin.ldap.bindPassword       | abc                                  | true
            delegation.token.max.lifetime.ms      | 1                                    | false
            a.sasl.jaas.config                    | M required user_a = "b";             | true
            a.sasl.jaas.config                    | M required password='${x:y}';        | false
            a.sasl.jaas.config                    | M required clientSecret=b;           | true
            a.sasl.jaas.config                    | M required password="${x:y}";        | false
            a.sasl.jaas.config                    | M required a="password=b" token=true; | false
            """)
    void passwordsAreKnownByTheirNames(String key, String value, boolean clear) {
        assertThat(ClearSecrets.in(Map.of(key, value))).hasSize(clear ? 1 : 0);
    }
}
