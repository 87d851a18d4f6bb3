package io.corvid.serde.encrypted;

import static io.corvid.serde.encrypted.Samples.OTHER_SECRET;
import static io.corvid.serde.encrypted.Samples.SECRET;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Map;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecordKeysTest {
    private static Serde<String> forKeys(Map<String, Object> ofValues) {
        Serde<String> serde = new EncryptedSerde<>();
        serde.configure(
                Samples.with(
                        ofValues,
                        "key.secret",
                        SECRET,
                        "key.delegate",
                        Serdes.StringSerde.class,
                        "delegate",
                        Serdes.LongSerde.class),
                true);
        return serde;
    }

    @ParameterizedTest
    @ValueSource(strings = {"secret", "rsa"})
    void keysThatARotationWouldChangeAreRefusedAtTheStart(String kind) {
        assertThatThrownBy(() -> new EncryptedSerializer<>().configure(Samples.of(kind), true))
                .isInstanceOf(ConfigException.class)
                .hasMessageContainingAll("tombstone", "corvid.encryption.key.secret");
    }

    @Test
    void aKeyHasTheSameBytesAfterAnyRotationAndAsInVersionOne() throws IOException {
        Serde<String> before = forKeys(Samples.of("secret"));
        Serde<String> after = forKeys(Samples.settings("secret", OTHER_SECRET, "compression", "zlib"));
        String key = "version 1 ".repeat(8);
        byte[] bytes = before.serializer().serialize("orders", key);

        assertThat(bytes)
                .isEqualTo(before.serializer().serialize("orders", key))
                .isEqualTo(after.serializer().serialize("primary.orders", key))
                .isEqualTo(Files.readAllBytes(Samples.FILES.resolve("v1/key.bin")));
        assertThat(after.deserializer().deserialize("orders", bytes)).isEqualTo(key);
    }

    @Test
    void aKeyHasTheSameBytesWhateverHeadersComeWithIt() {
        Serde<String> serde = forKeys(Map.of());
        Headers inherited = new RecordHeaders().add("__key_schema_id", Samples.WITH_ID);

        assertThat(serde.serializer().serialize("orders", inherited, "customer 1"))
                .isEqualTo(serde.serializer().serialize("orders", "customer 1"));
    }

    @Test
    void showingTheSchemaOfValuesShowsNothingOfKeys() {
        Serde<String> serde = forKeys(Samples.settings("show.schema.id", true));

        for (String key : new String[] {"customer 1", "\0like a schema's prefix"}) {
            assertThat(Samples.layout(serde.serializer().serialize("orders", key))
                            .magicAt())
                    .isZero();
        }
    }

    @Test
    void differentKeysHaveDifferentNonces() {
        Serde<String> serde = forKeys(Map.of());
        byte[] one = serde.serializer().serialize("orders", "customer 1");
        byte[] other = serde.serializer().serialize("orders", "customer 2");
        int nonceEnd = Samples.layout(one).ciphertextAt();

        assertThat(Arrays.copyOf(one, nonceEnd)).isNotEqualTo(Arrays.copyOf(other, nonceEnd));
    }
}
