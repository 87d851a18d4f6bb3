package io.corvid.serde.encrypted;

import io.corvid.credentials.tls.Reloader;
import io.corvid.credentials.tls.StoreSettings;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Optional;

/** Makes a writer's data keys, each from new random bytes. Calls come one at a time. */
interface KeySource {
    /** The exception's message is for the user. */
    DataKey next(long nowNanos) throws GeneralSecurityException;

    static KeySource of(Secret secret) {
        return nowNanos -> secret.dataKey(random(Secret.SALT_BYTES));
    }

    private static byte[] random(int length) {
        byte[] bytes = new byte[length];
        new SecureRandom().nextBytes(bytes);
        return bytes;
    }

    /**
     * Looks at the file for each key. One that has become unusable may be in the middle of its replacement, so the last
     * recipients serve a little longer; but not for ever, since the change may have been meant to remove one.
     */
    final class Truststore implements KeySource {
        private static final Duration GRACE = Duration.ofMinutes(1);

        private final Reloader<Recipients> recipients;
        private boolean troubled;
        private long troubledSinceNanos;

        Truststore(StoreSettings settings) {
            recipients = Settings.watched(settings.files(), previous -> Recipients.load(settings));
        }

        @Override
        public DataKey next(long nowNanos) throws GeneralSecurityException {
            Optional<String> refusal = recipients.reloadNow();
            if (!troubled) {
                troubledSinceNanos = nowNanos;
            }
            troubled = refusal.isPresent();
            if (troubled && nowNanos - troubledSinceNanos >= GRACE.toNanos()) {
                throw new GeneralSecurityException(refusal.orElseThrow());
            }
            return recipients.current().dataKey(random(Hashes.BYTES));
        }
    }
}
