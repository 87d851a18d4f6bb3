package io.corvid.serde.encrypted;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;

/** The part of an envelope that tells those who have a key how to make its data key. */
sealed interface KeyBlock {
    byte SALTED = 1;
    byte WRAPPED = 2;
    int MOST_RECIPIENTS = 32;

    byte[] bytes();

    static KeyBlock parse(byte[] bytes) throws Unreadable {
        ByteBuffer in = ByteBuffer.wrap(bytes);
        try {
            KeyBlock block = switch (in.get()) {
                case SALTED -> new Salted(new KeyId(in.getLong()), take(in, Secret.SALT_BYTES));
                case WRAPPED -> new Wrapped(take(in, Hashes.BYTES), seeds(in));
                default -> throw Unreadable.changed();
            };
            if (in.hasRemaining()) {
                throw Unreadable.changed();
            }
            return block;
        } catch (BufferUnderflowException e) {
            throw Unreadable.changed();
        }
    }

    private static Map<KeyId, byte[]> seeds(ByteBuffer in) {
        Map<KeyId, byte[]> seeds = new LinkedHashMap<>();
        do {
            seeds.put(
                    new KeyId(in.getLong()),
                    take(in, Short.toUnsignedInt(in.getShort())).array());
        } while (in.hasRemaining() && seeds.size() < MOST_RECIPIENTS);
        return seeds;
    }

    private static ByteBuffer take(ByteBuffer in, int length) {
        byte[] taken = new byte[length];
        in.get(taken);
        return ByteBuffer.wrap(taken);
    }

    /** For those who share a secret. */
    record Salted(KeyId secret, ByteBuffer salt) implements KeyBlock {
        @Override
        public byte[] bytes() {
            return ByteBuffer.allocate(1 + KeyId.BYTES + Secret.SALT_BYTES)
                    .put(SALTED)
                    .putLong(secret.bits())
                    .put(salt.duplicate())
                    .array();
        }
    }

    /**
     * For the holders of private keys.
     *
     * @param commitment to the seed, so that a writer cannot give each recipient another, and with it another plaintext
     * @param seeds the one seed, as it is wrapped for each recipient
     */
    record Wrapped(ByteBuffer commitment, Map<KeyId, byte[]> seeds) implements KeyBlock {
        static ByteBuffer commitmentTo(byte[] seed) {
            return ByteBuffer.wrap(Hashes.hkdf(seed, "corvid commitment"));
        }

        @Override
        public byte[] bytes() {
            int recipients = seeds.values().stream()
                    .mapToInt(seed -> KeyId.BYTES + Short.BYTES + seed.length)
                    .sum();
            ByteBuffer out = ByteBuffer.allocate(1 + Hashes.BYTES + recipients)
                    .put(WRAPPED)
                    .put(commitment.duplicate());
            seeds.forEach((id, seed) ->
                    out.putLong(id.bits()).putShort((short) seed.length).put(seed));
            return out.array();
        }
    }
}
