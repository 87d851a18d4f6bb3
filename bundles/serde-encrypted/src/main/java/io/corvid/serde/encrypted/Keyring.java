package io.corvid.serde.encrypted;

import io.corvid.credentials.tls.Reloader;
import io.corvid.credentials.tls.StoreSettings;
import io.corvid.serde.encrypted.internal.Envelope;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.crypto.SecretKey;
import org.jspecify.annotations.Nullable;

/**
 * A reader's secrets and private keys, and the data keys that it made with them. Whatever a key block says, it costs
 * at most one operation with a private key, and a digest's room in a bounded cache. It is thread-safe.
 */
final class Keyring {
    static final int REMEMBERED = 4096;

    private final Map<KeyId, Secret> secrets = new LinkedHashMap<>();
    private final Reloader<Map<KeyId, KeyPair>> keyPairs;
    private final Recent<ByteBuffer, SecretKey> byDigest = new Recent<>(REMEMBERED);

    /** A batch has one writer, so most records have the block of the one before. */
    private volatile @Nullable DataKey last;

    Keyring(List<Secret> secrets, List<StoreSettings> keystores) {
        secrets.forEach(secret -> this.secrets.put(secret.id(), secret));
        keyPairs = Settings.watched(
                keystores.stream().flatMap(store -> store.files().stream()).toList(), previous -> load(keystores));
    }

    private static Map<KeyId, KeyPair> load(List<StoreSettings> keystores) throws IOException {
        Map<KeyId, KeyPair> byId = new LinkedHashMap<>();
        for (StoreSettings keystore : keystores) {
            List<KeyPair> pairs = keystore.load().keyPairs();
            if (pairs.isEmpty()) {
                throw new IOException(keystore.describe("keystore") + " has no private key");
            }
            pairs.forEach(pair -> byId.put(KeyId.of(pair.getPublic()), pair));
        }
        return byId;
    }

    /** Comparing a long block with the last one is quicker than summing it again. */
    int checksumOf(ByteBuffer block) {
        DataKey known = last;
        return known != null && block.equals(ByteBuffer.wrap(known.block()))
                ? known.checksum()
                : Envelope.checksumOf(block);
    }

    /** The data key of the key block in this range. */
    SecretKey keyOf(byte[] bytes, int from, int to) throws Unreadable {
        DataKey known = last;
        if (known == null || !Arrays.equals(bytes, from, to, known.block(), 0, known.block().length)) {
            known = recall(Arrays.copyOfRange(bytes, from, to));
            last = known;
        }
        return known.key();
    }

    private DataKey recall(byte[] block) throws Unreadable {
        ByteBuffer digest = ByteBuffer.wrap(Hashes.sha256(block));
        SecretKey remembered = byDigest.get(digest);
        if (remembered != null) {
            return new DataKey(remembered, block);
        }
        KeyBlock parsed = KeyBlock.parse(block);
        DataKey made = parsed instanceof KeyBlock.Salted salted
                ? secret(salted.secret()).dataKeyOf(block)
                : DataKey.derive(seed((KeyBlock.Wrapped) parsed), block);
        byDigest.put(digest, made.key());
        return made;
    }

    private Secret secret(KeyId id) throws Unreadable {
        Secret secret = secrets.get(id);
        if (secret == null) {
            throw Unreadable.wrongKey("secret", List.of(id), secrets.keySet(), Optional.empty());
        }
        return secret;
    }

    private byte[] seed(KeyBlock.Wrapped block) throws Unreadable {
        Optional<String> refusal = keyPairs.reloadNow();
        Map<KeyId, KeyPair> own = keyPairs.current();
        for (Map.Entry<KeyId, byte[]> wrapped : block.seeds().entrySet()) {
            KeyPair pair = own.get(wrapped.getKey());
            if (pair != null) {
                return unwrap(wrapped.getValue(), pair, block.commitment());
            }
        }
        throw Unreadable.wrongKey("private key", block.seeds().keySet(), own.keySet(), refusal);
    }

    /** Every failure looks the same, so that a forger learns nothing of the padding. */
    private static byte[] unwrap(byte[] wrapped, KeyPair pair, ByteBuffer commitment) throws Unreadable {
        try {
            byte[] seed = SeedWrap.unwrap(wrapped, pair);
            if (seed.length == Hashes.BYTES
                    && KeyBlock.Wrapped.commitmentTo(seed).equals(commitment)) {
                return seed;
            }
            throw Unreadable.changed();
        } catch (GeneralSecurityException e) {
            throw Unreadable.changed();
        }
    }
}
