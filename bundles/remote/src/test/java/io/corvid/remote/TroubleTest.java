package io.corvid.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.junit.jupiter.api.Test;

class TroubleTest {
    private static Trouble onConnecting(Map<String, Object> settings) {
        return Trouble.of(catchThrowable(() -> Admin.create(settings)), "the servers");
    }

    @Test
    void anAddressWithNoPortNeedsHelp() {
        Trouble trouble = onConnecting(Map.of("bootstrap.servers", "localhost"));

        assertThat(trouble.passes()).isFalse();
        assertThat(trouble.message()).contains("Invalid url in bootstrap.servers: localhost", "corvid.client.*");
    }

    @Test
    void aMalformedLoginIsNotQuoted() {
        Trouble trouble = onConnecting(Map.of(
                "bootstrap.servers", "127.0.0.1:1",
                "security.protocol", "SASL_PLAINTEXT",
                "sasl.mechanism", "PLAIN",
                "sasl.jaas.config", "some.LoginModule required password=open sesame;"));

        assertThat(trouble.message()).contains("sasl.jaas.config is malformed").doesNotContain("sesame");
    }
}
