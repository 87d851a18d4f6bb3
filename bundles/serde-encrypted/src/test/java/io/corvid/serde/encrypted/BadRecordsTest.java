package io.corvid.serde.encrypted;

import static io.corvid.serde.encrypted.Samples.TEXT;
import static io.corvid.serde.encrypted.Samples.WITH_ID;
import static io.corvid.serde.encrypted.Samples.encrypt;
import static io.corvid.serde.encrypted.Samples.failure;
import static io.corvid.serde.encrypted.Samples.reader;
import static io.corvid.serde.encrypted.Samples.reason;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corvid.credentials.tls.StoreSettings;
import io.corvid.serde.encrypted.DecryptionException.Reason;
import io.corvid.serde.encrypted.internal.Envelope;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import javax.crypto.SecretKey;
import org.apache.kafka.common.serialization.Deserializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BadRecordsTest {
    private final Deserializer<byte[]> reader = reader(Samples.of("secret"));
    private final byte[] envelope = encrypt(Samples.of("secret"), TEXT);

    @Test
    void theFourFailuresEachHaveTheirOwnWords() {
        byte[] changed = envelope.clone();
        changed[70] ^= 1;
        DecryptionException wrongKey = failure(reader(Samples.settings("secret", Samples.OTHER_SECRET)), envelope);

        assertThat(wrongKey.reason()).isEqualTo(Reason.WRONG_KEY);
        assertThat(wrongKey.keyIds()).singleElement().asString().matches("[0-9a-f]{16}");
        assertThat(wrongKey)
                .hasMessageStartingWith("A value of topic orders needs the secret with the id "
                        + wrongKey.keyIds().get(0));
        assertThat(failure(reader, changed)).hasMessageContaining("was changed after it was encrypted");
        assertThat(failure(reader, Arrays.copyOf(envelope, 80))).hasMessageContaining("is truncated");
        assertThat(failure(reader, TEXT))
                .hasMessageContainingAll("is not encrypted", "corvid.encryption.allow.plaintext")
                .hasMessageNotContaining("IBAN");
    }

    @Test
    void aKeyOfTheOtherKindIsAWrongKey() {
        assertThat(failure(reader, encrypt(Samples.of("rsa"), TEXT))).hasMessageContaining("has no private key");
        assertThat(failure(reader(Samples.of("rsa")), envelope)).hasMessageContaining("has no secret");
    }

    /** Even a reader that lets plaintext through takes none of these for it. */
    @ParameterizedTest
    @CsvSource({"secret, false", "secret, true", "rsa, false", "p256, true"})
    void everyChangedByteIsReportedAsSuch(String kind, boolean showsId) {
        Map<String, Object> settings = Samples.of(kind, "allow.plaintext", true, "show.schema.id", showsId);
        Deserializer<byte[]> lenient = reader(settings);
        byte[] whole = encrypt(settings, WITH_ID);
        assertThat(lenient.deserialize("orders", whole)).isEqualTo(WITH_ID);
        for (int at = 0; at < whole.length; at++) {
            for (int bits : new int[] {1, 2, 4, 8, 16, 32, 64, 128, 0xC0, 0xC1, 0xFF}) {
                byte[] changed = whole.clone();
                changed[at] ^= (byte) bits;

                assertThat(reason(lenient, changed))
                        .as("byte %d ^ %d", at, bits)
                        .isEqualTo(Reason.CHANGED);
            }
        }
        assertThat(reason(lenient, Arrays.copyOf(whole, whole.length + 1))).isEqualTo(Reason.CHANGED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"secret", "rsa"})
    void everyTruncationIsReportedAsSuch(String kind) {
        Deserializer<byte[]> lenient = reader(Samples.of(kind, "allow.plaintext", true));
        byte[] whole = encrypt(Samples.of(kind), TEXT);
        for (int length = 1; length < whole.length; length++) {
            assertThat(reason(lenient, Arrays.copyOf(whole, length)))
                    .as("%d bytes", length)
                    .isEqualTo(Reason.TRUNCATED);
        }
    }

    @Test
    void plaintextIsReadOnlyWhereThatIsAllowed() {
        Deserializer<byte[]> lenient = reader(Samples.of("secret", "allow.plaintext", "True"));
        for (byte[] plain : List.of(TEXT, WITH_ID, new byte[0], new byte[100])) {
            assertThat(reason(reader, plain)).isEqualTo(Reason.PLAINTEXT);
            assertThat(lenient.deserialize("orders", plain)).isEqualTo(plain);
        }
        assertThat(lenient.deserialize("orders", envelope)).isEqualTo(TEXT);
        assertThat(reason(lenient, encrypt(Samples.of("p256"), TEXT))).isEqualTo(Reason.WRONG_KEY);
    }

    @Test
    void aLaterVersionAsksForAnUpgrade() {
        byte[] later = Arrays.copyOf(envelope, 40);
        later[4] = 2;

        assertThat(reason(reader, later)).isEqualTo(Reason.LATER_VERSION);
        assertThat(failure(reader, later)).hasMessageContaining("Upgrade");
    }

    @Test
    void decompressionStopsAtItsLimit() {
        byte[] small = encrypt(Samples.of("secret", "compression", "zlib"), new byte[1_000_000]);

        assertThat(reason(reader(Samples.of("secret", "max.decompressed.bytes", 999_999)), small))
                .isEqualTo(Reason.TOO_LARGE);
    }

    /** Anyone who has a certificate can write an envelope that opens. */
    @Test
    void byDefaultASmallEnvelopeExpandsToNoMoreThanEightMegabytes() {
        Map<String, Object> stranger = Samples.of("p256", "compression", "zlib", "max.decompressed.bytes", 1 << 30);
        byte[] bomb = encrypt(stranger, new byte[(8 << 20) + 1]);

        assertThat(bomb).hasSizeLessThan(10_000);
        assertThat(reason(reader(Samples.of("p256")), bomb)).isEqualTo(Reason.TOO_LARGE);
    }

    /** Not zlib, a stream that breaks off, and one that asks for a dictionary. */
    @ParameterizedTest
    @ValueSource(strings = {"ffff", "789c4b4c", "78bb000000014b040000620062"})
    void whatDoesNotDecompressToItsEndGivesNoData(String hex) throws GeneralSecurityException {
        DataKey key = Secret.of("secret", Samples.SECRET).dataKey(new byte[Secret.SALT_BYTES]);

        assertThat(reason(reader, around(key, HexFormat.of().parseHex(hex), true)))
                .isEqualTo(Reason.CHANGED);
    }

    /** A well-formed envelope around any key block. */
    private static byte[] around(DataKey key) throws GeneralSecurityException {
        return around(key, TEXT, false);
    }

    private static byte[] around(DataKey key, byte[] plaintext, boolean compressed) throws GeneralSecurityException {
        ByteBuffer none = ByteBuffer.allocate(0);
        Encryptor.Content content = new Encryptor.Content(none, none, ByteBuffer.wrap(plaintext), compressed);
        Envelope layout = content.envelope(key);
        byte[] out = content.begin(layout, key);
        new Gcm().encrypt(key.key(), layout, out, content.plaintext());
        return out;
    }

    private static KeyPair pair(String name) throws Exception {
        return new StoreSettings(Setting.PREFIX, Samples.of(name))
                .load()
                .keyPairs()
                .get(0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"secret", "rsa", "p256"})
    void aForgedKeyBlockWithAGoodChecksumGivesOnlyOurError(String kind) throws GeneralSecurityException {
        Deserializer<byte[]> own = reader(Samples.of(kind));
        byte[] block = Samples.keyBlock(encrypt(Samples.of(kind), TEXT));
        Random random = new Random(1);
        for (int i = 0; i < 100; i++) {
            byte[] forged = Arrays.copyOf(block, i % 2 == 0 ? block.length : 1 + random.nextInt(2 * block.length));
            forged[random.nextInt(forged.length)] = (byte) random.nextInt();

            assertThat(reason(own, around(DataKey.derive(new byte[32], forged))))
                    .isIn(Reason.CHANGED, Reason.WRONG_KEY);
        }
    }

    @Test
    void aWriterCannotGiveARecipientASeedOtherThanTheCommittedOne() throws Exception {
        KeyPair recipient = pair("p256");
        byte[] seed = new byte[32];
        Map<KeyId, byte[]> seeds = Map.of(KeyId.of(recipient.getPublic()), SeedWrap.wrap(seed, recipient.getPublic()));
        byte[] honest = new KeyBlock.Wrapped(KeyBlock.Wrapped.commitmentTo(seed), seeds).bytes();
        byte[] twoFaced = new KeyBlock.Wrapped(KeyBlock.Wrapped.commitmentTo(TEXT), seeds).bytes();

        assertThat(Samples.decrypt(Samples.of("p256"), around(DataKey.derive(seed, honest))))
                .isEqualTo(TEXT);
        assertThat(reason(reader(Samples.of("p256")), around(DataKey.derive(seed, twoFaced))))
                .isEqualTo(Reason.CHANGED);
    }

    @Test
    void aPointOffTheCurveNeverMeetsThePrivateKey() throws Exception {
        KeyPair recipient = pair("p256");
        byte[] wrapped = SeedWrap.wrap(new byte[32], recipient.getPublic());
        wrapped[64] ^= 1;

        assertThatThrownBy(() -> SeedWrap.unwrap(wrapped, recipient)).hasMessageContaining("not on curve");
    }

    @Test
    void moreRecipientsThanAWriterMayHaveAreRefused() throws GeneralSecurityException {
        Map<KeyId, byte[]> seeds = new LinkedHashMap<>();
        Stream.iterate(0L, id -> id + 1).limit(33).forEach(id -> seeds.put(new KeyId(id), new byte[1]));
        byte[] block = new KeyBlock.Wrapped(ByteBuffer.allocate(32), seeds).bytes();

        assertThat(reason(reader, around(DataKey.derive(new byte[32], block)))).isEqualTo(Reason.CHANGED);
    }

    /** If a salt entered the stretching, this would take an hour. */
    @Test
    void dataKeysAreRememberedUntilAFloodOfSaltsPushesThemOut() throws Unreadable {
        Keyring keyring = new Keyring(List.of(Secret.of("secret", Samples.SECRET)), List.of());
        byte[] block = Samples.keyBlock(envelope);
        byte[] forged = block.clone();
        SecretKey first = keyring.keyOf(block, 0, block.length);
        forged[10] ^= 1;
        keyring.keyOf(forged, 0, forged.length);

        assertThat(keyring.keyOf(block, 0, block.length)).isSameAs(first);
        for (int i = 0; i < Keyring.REMEMBERED; i++) {
            keyring.keyOf(ByteBuffer.wrap(forged).putInt(20, i).array(), 0, forged.length);
        }
        assertThat(keyring.keyOf(block, 0, block.length)).isEqualTo(first).isNotSameAs(first);
    }
}
