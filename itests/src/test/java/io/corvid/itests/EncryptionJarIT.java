package io.corvid.itests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corvid.itests.support.Encryption;
import io.corvid.itests.support.Program;
import io.corvid.itests.support.Project;
import io.corvid.itests.support.Result;
import io.corvid.itests.support.StockKafka;
import io.corvid.serde.encrypted.EncryptedSerializer;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.kafka.common.serialization.Serializer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The archive's encrypting jar and the manual's Python program, with no broker. */
class EncryptionJarIT {
    private static final String STORED_TEXT = "version 1 ".repeat(8);

    private final Path directory = Project.scratch("encryption");

    private Result python(Path envelope, String key) throws IOException {
        Path keyFile = key.equals("secret")
                ? Files.writeString(directory.resolve("secret"), Encryption.SECRET + "\r\n")
                : Encryption.pem(key);
        return Program.run("sh", "-c", "\"$@\" < \"$0\"", envelope, Encryption.python(), keyFile);
    }

    @ParameterizedTest
    @CsvSource({"compressed, secret", "schema-header, secret", "recipients, rsa", "recipients, p521"})
    void pythonReadsStoredEnvelopes(String name, String key) throws IOException {
        assertThat(python(Encryption.FILES.resolve("v1/" + name + ".bin"), key))
                .isEqualTo(new Result(0, STORED_TEXT, ""));
    }

    @Test
    void pythonReadsANewEnvelopeWithASchemasIdAndRefusesItChanged() throws IOException {
        String value = "\0\0\0\0\7data";
        byte[] envelope;
        try (Serializer<byte[]> serializer = new EncryptedSerializer<>()) {
            serializer.configure(Encryption.settings("p256", Map.of("corvid.encryption.show.schema.id", true)), false);
            envelope = serializer.serialize("orders", value.getBytes(UTF_8));
        }

        assertThat(python(Files.write(directory.resolve("whole"), envelope), "p256"))
                .isEqualTo(new Result(0, value, ""));
        envelope[4]++;
        assertThat(python(Files.write(directory.resolve("changed"), envelope), "p256")
                        .err())
                .contains("InvalidTag");
    }

    @ParameterizedTest
    @CsvSource({"3.9, rsa", "current, p256"})
    void itNeedsNeitherSlf4jNorConnect(String release, String kind) throws Exception {
        Path client = Encryption.jarIn(
                release.equals("current") ? StockKafka.CURRENT : StockKafka.release(release), "kafka-clients");
        URL[] jars = {client.toUri().toURL(), Encryption.jar().toUri().toURL()};
        try (URLClassLoader alone = new URLClassLoader(jars, ClassLoader.getPlatformClassLoader())) {
            Class<?> type = alone.loadClass("io.corvid.serde.encrypted.EncryptedSerde");
            Object serde = type.getConstructor().newInstance();
            type.getMethod("configure", Map.class, boolean.class).invoke(serde, Encryption.settings(kind), false);
            Object writer = type.getMethod("serializer").invoke(serde);
            Object reader = type.getMethod("deserializer").invoke(serde);

            Object envelope = writer.getClass()
                    .getMethod("serialize", String.class, Object.class)
                    .invoke(writer, "orders", STORED_TEXT.getBytes(UTF_8));
            assertThat(reader.getClass()
                            .getMethod("deserialize", String.class, byte[].class)
                            .invoke(reader, "orders", envelope))
                    .isEqualTo(STORED_TEXT.getBytes(UTF_8));
            assertThatThrownBy(() -> alone.loadClass("org.slf4j.Logger")).isInstanceOf(ClassNotFoundException.class);
        }
    }

    @Test
    @Tag("slow")
    void pythonReadsAStoredRecordKey() throws IOException {
        assertThat(python(Encryption.FILES.resolve("v1/key.bin"), "secret")).isEqualTo(new Result(0, STORED_TEXT, ""));
    }
}
