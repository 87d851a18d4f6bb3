package io.corvid.serde.encrypted;

import static io.corvid.serde.encrypted.Samples.TEXT;
import static io.corvid.serde.encrypted.Samples.decrypt;
import static io.corvid.serde.encrypted.Samples.encrypt;
import static io.corvid.serde.encrypted.Samples.reader;
import static io.corvid.serde.encrypted.Samples.writer;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RoundTripTest {
    @ParameterizedTest
    @CsvSource({"secret, 70", "rsa, 344", "p256, 193", "p384, 225", "p521, 261"})
    void eachKindHidesTheValueAndAddsTheDocumentedBytes(String kind, int added) {
        byte[] envelope = encrypt(Samples.of(kind), TEXT);

        assertThat(envelope).hasSize(TEXT.length + added);
        assertThat(new String(envelope, ISO_8859_1)).doesNotContain("IBAN");
        assertThat(decrypt(Samples.of(kind), envelope)).isEqualTo(TEXT);
    }

    @Property(tries = 200, seed = "1")
    void anyBytesComeBack(@ForAll byte[] value, @ForAll boolean compressed) {
        Map<String, Object> settings = Samples.of("secret", "compression", compressed ? "zlib" : "none");

        assertThat(decrypt(settings, encrypt(settings, value))).isEqualTo(value);
    }

    @Test
    void nullStaysNull() {
        assertThat(encrypt(Samples.of("secret"), null)).isNull();
        assertThat(decrypt(Samples.of("secret"), null)).isNull();
        assertThat(reader(Samples.of("secret")).deserialize("orders", new RecordHeaders(), (ByteBuffer) null))
                .isNull();
    }

    @Test
    void everyRecipientReadsAndNobodyElse(@TempDir Path directory) throws IOException {
        Path truststore = Samples.writeCertificates(directory.resolve("readers.pem"), "rsa", "p256");
        byte[] envelope = encrypt(Samples.truststore(truststore), TEXT);

        assertThat(decrypt(Samples.of("rsa"), envelope)).isEqualTo(TEXT);
        assertThat(decrypt(Samples.of("p256"), envelope)).isEqualTo(TEXT);
        assertThat(Samples.failure(reader(Samples.of("p384")), envelope).keyIds())
                .hasSize(2);
    }

    @Test
    void aBufferIsReadWhereItStandsAndIsNotMoved() {
        byte[] envelope = encrypt(Samples.of("secret"), TEXT);
        Deserializer<byte[]> reader = reader(Samples.of("secret"));
        for (ByteBuffer fetched : new ByteBuffer[] {ByteBuffer.allocate(500), ByteBuffer.allocateDirect(500)}) {
            ByteBuffer value =
                    fetched.put(40, envelope).slice(30, envelope.length + 10).position(10);

            assertThat(reader.deserialize("orders", new RecordHeaders(), value)).isEqualTo(TEXT);
            assertThat(value.remaining()).isEqualTo(envelope.length);
        }
    }

    @Test
    void compressionIsAChoiceAndIsLeftOutWhereItGainsNothing() {
        byte[] repetitive = new byte[10_000];
        Map<String, Object> compressing = Samples.of("secret", "compression", " ZLIB ");

        assertThat(encrypt(Samples.of("secret"), repetitive)).hasSize(10_070);
        assertThat(encrypt(compressing, repetitive)).hasSizeLessThan(200);
        assertThat(decrypt(Samples.of("secret"), encrypt(compressing, repetitive)))
                .isEqualTo(repetitive);
        assertThat(encrypt(compressing, new byte[] {5})).hasSize(71);
    }

    @Test
    void aValueTooLargeToDecompressIsWrittenUncompressed() {
        Map<String, Object> settings = Samples.of("secret", "compression", "zlib", "max.decompressed.bytes", 1000);

        assertThat(decrypt(settings, encrypt(settings, new byte[1000]))).hasSize(1000);
        assertThat(decrypt(settings, encrypt(settings, new byte[1001]))).hasSize(1001);
    }

    @Test
    void aDelegateIsAClassItsNameOrASerdeAndGetsItsOwnSettings() {
        Map<String, Object> writing = Samples.of("secret", "delegate", StringSerializer.class);
        writing.put("value.serializer.encoding", "UTF-16BE");
        byte[] envelope = writer(writing).serialize("orders", "é");
        Map<String, Object> reading = Samples.of("secret", "delegate", " " + StringDeserializer.class.getName());
        reading.put("value.deserializer.encoding", "UTF-16BE");

        assertThat(decrypt(Samples.of("secret"), envelope)).containsExactly(0, 0xE9);
        assertThat(reader(reading).deserialize("orders", envelope)).isEqualTo("é");
        assertThat(reader(Samples.of("secret", "delegate", Serdes.ShortSerde.class.getName()))
                        .deserialize("orders", envelope))
                .isEqualTo((short) 0xE9);
    }

    @Test
    void aSerdeDoesWhatItHasKeysFor() {
        try (Serde<String> writing = new EncryptedSerde<>(Serdes.String());
                Serde<String> reading = new EncryptedSerde<>(Serdes.String())) {
            writing.configure(Samples.truststore(Samples.pem("p256")), false);
            reading.configure(Samples.of("p256", "truststore.location", ""), false);
            byte[] envelope = writing.serializer().serialize("orders", "text");

            assertThat(reading.deserializer().deserialize("orders", envelope)).isEqualTo("text");
            assertThatThrownBy(() -> writing.deserializer().deserialize("orders", envelope))
                    .hasMessageContaining("corvid.encryption.keystore.location");
            assertThatThrownBy(() -> reading.serializer().serialize("orders", "text"))
                    .hasMessageContaining("corvid.encryption.truststore.location");
        }
    }

    /** These files are never made again: users have stored their like. */
    @ParameterizedTest
    @CsvSource({
        "secret, secret",
        "compressed, secret",
        "schema-header, secret",
        "recipients, rsa",
        "recipients, p256",
        "recipients, p384",
        "recipients, p521"
    })
    void envelopesOfVersionOneOpen(String file, String kind) throws IOException {
        assertThat(decrypt(Samples.of(kind), Files.readAllBytes(Samples.FILES.resolve("v1/" + file + ".bin"))))
                .isEqualTo("version 1 ".repeat(8).getBytes(UTF_8));
    }

    @Test
    void anEnvelopeOfVersionOneWithASchemasPrefixOpens() throws IOException {
        assertThat(decrypt(Samples.of("secret"), Files.readAllBytes(Samples.FILES.resolve("v1/schema-prefix.bin"))))
                .isEqualTo(Samples.WITH_ID);
    }
}
