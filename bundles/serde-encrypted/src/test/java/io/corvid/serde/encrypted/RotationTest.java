package io.corvid.serde.encrypted;

import static io.corvid.serde.encrypted.Samples.OTHER_SECRET;
import static io.corvid.serde.encrypted.Samples.SECRET;
import static io.corvid.serde.encrypted.Samples.TEXT;
import static io.corvid.serde.encrypted.Samples.decrypt;
import static io.corvid.serde.encrypted.Samples.encrypt;
import static io.corvid.serde.encrypted.Samples.keyBlock;
import static io.corvid.serde.encrypted.Samples.reader;
import static io.corvid.serde.encrypted.Samples.reason;
import static io.corvid.serde.encrypted.Samples.writeCertificates;
import static java.util.concurrent.TimeUnit.SECONDS;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corvid.credentials.tls.StoreSettings;
import io.corvid.credentials.tls.Stores;
import io.corvid.serde.encrypted.DecryptionException.Reason;
import io.corvid.serde.encrypted.internal.Envelope;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Deserializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RotationTest {
    private final AtomicLong nanos = new AtomicLong(Long.MAX_VALUE - SECONDS.toNanos(1));

    @TempDir
    private Path directory;

    private Sealer sealer(Map<String, Object> settings) {
        return new Sealer(new Settings(settings, false), nanos::get);
    }

    private byte[] sealAfter(long seconds, Sealer sealer) {
        nanos.addAndGet(SECONDS.toNanos(seconds));
        return sealer.seal("orders", null, TEXT);
    }

    @Test
    void aDataKeyServesUntilItsAgeLimit() {
        Sealer sealer = sealer(Samples.of("rsa"));
        byte[] first = keyBlock(sealAfter(0, sealer));

        assertThat(keyBlock(sealAfter(299, sealer))).isEqualTo(first);
        assertThat(keyBlock(sealAfter(1, sealer))).isNotEqualTo(first);
    }

    /** The clock stands still, so the nonces owe their difference to the count alone. */
    @Test
    void threadsShareDataKeysUpToTheirCountWithNoFailureAndNoNonceTwice() throws Exception {
        Sealer sealer = sealer(Samples.of("secret", "data.key.max.records", 100));
        Deserializer<byte[]> reader = reader(Samples.of("secret"));
        Callable<List<byte[]>> task = () -> Stream.generate(() -> sealAfter(0, sealer))
                .limit(1000)
                .peek(envelope ->
                        assertThat(reader.deserialize("orders", envelope)).isEqualTo(TEXT))
                .toList();
        List<byte[]> all = new ArrayList<>();
        ExecutorService threads = Executors.newFixedThreadPool(8);
        for (Future<List<byte[]>> written : threads.invokeAll(Collections.nCopies(8, task))) {
            all.addAll(written.get());
        }
        threads.shutdown();

        Set<ByteBuffer> keysWithNonces = new HashSet<>();
        for (byte[] envelope : all) {
            Envelope layout = Samples.layout(envelope);
            keysWithNonces.add(ByteBuffer.wrap(envelope, 0, layout.ciphertextAt()));
        }
        assertThat(keysWithNonces.size()).isEqualTo(8000);
        assertThat(all.stream().collect(groupingBy(each -> ByteBuffer.wrap(keyBlock(each)), counting())))
                .hasSize(80)
                .allSatisfy((key, uses) -> assertThat(uses).isEqualTo(100));
    }

    @Test
    void twoWritersWithOneSecretShareNoDataKey() {
        assertThat(keyBlock(encrypt(Samples.of("secret"), TEXT)))
                .isNotEqualTo(keyBlock(encrypt(Samples.of("secret"), TEXT)));
    }

    @Test
    void aNewSecretWritesAtOnceAndTheOldOneStillReads() {
        Map<String, Object> rotated = Samples.settings("secret", OTHER_SECRET, "accepted.2026.secret", SECRET);
        byte[] before = encrypt(Samples.of("secret"), TEXT);
        byte[] after = encrypt(rotated, TEXT);

        assertThat(decrypt(rotated, before)).isEqualTo(TEXT);
        assertThat(decrypt(rotated, after)).isEqualTo(TEXT);
        assertThat(reason(reader(Samples.of("secret")), after)).isEqualTo(Reason.WRONG_KEY);
    }

    @Test
    void aReplacedTruststoreIsUsedWithinTheAgeLimitAndTheOldKeyStillReads() throws IOException {
        Path truststore = writeCertificates(directory.resolve("readers.pem"), "rsa");
        Sealer sealer = sealer(Samples.truststore(truststore));
        byte[] before = sealAfter(0, sealer);
        writeCertificates(truststore, "p256");
        byte[] after = sealAfter(300, sealer);
        Map<String, Object> both = Samples.of(
                "p256", "accepted.old.keystore.location", Samples.pem("rsa"), "accepted.old.keystore.type", "pem");

        assertThat(decrypt(both, before)).isEqualTo(TEXT);
        assertThat(decrypt(both, after)).isEqualTo(TEXT);
        assertThat(reason(reader(Samples.of("rsa")), after)).isEqualTo(Reason.WRONG_KEY);
    }

    @Test
    void aLostTruststoreIsBorneBrieflyAndThenSendsFailUntilItIsBack() throws IOException {
        Path truststore = writeCertificates(directory.resolve("readers.pem"), "rsa");
        Sealer sealer = sealer(Samples.truststore(truststore));
        Files.delete(truststore);

        assertThat(decrypt(Samples.of("rsa"), sealAfter(300, sealer))).isEqualTo(TEXT);
        assertThatThrownBy(() -> sealAfter(300, sealer))
                .isInstanceOf(SerializationException.class)
                .hasMessageContainingAll("topic orders", truststore + " is missing");
        writeCertificates(truststore, "p256");
        assertThat(decrypt(Samples.of("p256"), sealAfter(0, sealer))).isEqualTo(TEXT);
    }

    private static void writeKeystore(Path file, String... names) throws Exception {
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        for (String name : names) {
            Stores pem = new StoreSettings(Setting.PREFIX, Samples.of(name)).load();
            store.setKeyEntry(
                    name,
                    pem.keyPairs().get(0).getPrivate(),
                    "of keys".toCharArray(),
                    pem.own().toArray(Certificate[]::new));
        }
        try (OutputStream out = Files.newOutputStream(file)) {
            store.store(out, "of the store".toCharArray());
        }
    }

    @Test
    void aRunningReaderTakesUpAKeyThatIsAddedToItsKeystore() throws Exception {
        Path keystore = directory.resolve("own.jks");
        writeKeystore(keystore, "rsa");
        Deserializer<byte[]> reader = reader(Samples.settings(
                "keystore.location", keystore, "keystore.password", "of the store", "key.password", "of keys"));
        byte[] forNewKey = encrypt(Samples.of("p256"), TEXT);

        Files.writeString(keystore, "half written");
        assertThat(Samples.failure(reader, forNewKey)).hasMessageContainingAll("needs the private", "does not open");
        writeKeystore(keystore, "rsa", "p256");
        assertThat(reader.deserialize("orders", forNewKey)).isEqualTo(TEXT);
        assertThat(reader.deserialize("orders", encrypt(Samples.of("rsa"), TEXT)))
                .isEqualTo(TEXT);
    }
}
