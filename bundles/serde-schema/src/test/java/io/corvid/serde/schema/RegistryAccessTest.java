package io.corvid.serde.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.errors.TimeoutException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RegistryAccessTest {
    private final FakeRegistry registry = new FakeRegistry();

    @AfterEach
    void stop() {
        registry.close();
    }

    private byte[] write(Object... settings) {
        return registry.serde(settings).serializer().serialize("t", 1);
    }

    @Test
    void silentAndFailingNodesArePassedOverAndNotAskedAgain() throws IOException {
        try (FakeRegistry failing = new FakeRegistry();
                ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            failing.alwaysAnswer(503, "<html>");
            SchemaSerde<Object> serde = registry.serde(
                    "schema.registry.url",
                    List.of("http://127.0.0.1:" + silent.getLocalPort(), failing.url(), registry.url() + "/"),
                    "http.read.timeout.ms",
                    1500);

            serde.serializer().serialize("t", 1);
            failing.requests.clear();
            serde.serializer().serialize("t", "a");

            assertThat(registry.versions).hasSize(2);
            assertThat(failing.requests).isEmpty();
        }
    }

    @Test
    void aRegistryThatStaysDownIsRetriableAndItsPasswordStaysSecret() {
        registry.alwaysAnswer(500, "{\"error_code\":50001,\"message\":\"No store\"}");

        assertThatThrownBy(() ->
                        write("schema.registry.url", registry.url().replace("//", "//ann:s%40cret@"), "max.retries", 2))
                .isInstanceOf(TimeoutException.class)
                .hasMessageContainingAll(registry.url(), "No store")
                .hasMessageNotContaining("cret");
        assertThat(registry.requests).hasSize(3);
        assertThat(registry.authorization).isEqualTo("Basic YW5uOnNAY3JldA==");
    }

    @Test
    void aRefusalIsNotRetried() {
        registry.alwaysAnswer(401, "No");

        assertThatThrownBy(
                        () -> write("basic.auth.credentials.source", "USER_INFO", "basic.auth.user.info", "ann:s@cret"))
                .isInstanceOf(SerializationException.class)
                .hasMessageContainingAll("401", "basic.auth.user.info");
        assertThat(registry.requests).hasSize(1);
        assertThat(registry.authorization).isEqualTo("Basic YW5uOnNAY3JldA==");
    }

    @Test
    void anAnswerThatIsNoRegistrysOrEndlessIsRefused() {
        registry.alwaysAnswer(200, "<html>");
        assertThatThrownBy(this::write).hasMessageContaining("Is schema.registry.url a registry's?");

        registry.alwaysAnswer(200, " ".repeat(17 << 20));
        assertThatThrownBy(() -> write("max.retries", 0)).hasMessageContaining("over 16 MB");
    }

    @Test
    void theCacheForgetsWhatWasUsedLongestAgo() {
        SchemaSerde<Object> serde = registry.serde("max.schemas.per.subject", 2);

        Stream.of("a", "b", "a", "c", "a", "b")
                .forEach(topic -> serde.serializer().serialize(topic, 1));

        assertThat(registry.requests)
                .map(request -> request.split("/")[2])
                .containsExactly("a-value", "b-value", "c-value", "b-value");
    }

    @ParameterizedTest
    @CsvSource({
        "schema.registry.url, '', http://HOST:PORT",
        "schema.registry.url, localhost:8081, http://HOST:PORT",
        "auto.register.schemas, maybe, true or false",
        "max.retries, -1, at least 0",
        "value.subject.name.strategy, com.example.Own, TopicRecordNameStrategy",
        "value.schema.references, address:1, NAME=SUBJECT:VERSION",
        "value.json.schema, item.json, not JSON",
        "json.fail.invalid.schema, true, corvid policy set",
        "basic.auth.user.info, ann, USER:PASSWORD",
        "specific.avro.value.type, java.lang.String, generated",
        "schema.registry.ssl.truststore.location, absent.pem, is missing"
    })
    void aBadSettingIsNamedWithItsRemedy(String name, String value, String remedy) {
        assertThatThrownBy(() -> registry.serde(name, value))
                .isInstanceOf(ConfigException.class)
                .hasMessageContainingAll(name, remedy);
    }
}
