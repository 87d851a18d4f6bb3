package io.corvid.serde.encrypted;

import io.corvid.credentials.tls.StoreSettings;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.PublicKey;
import java.security.cert.X509Certificate;
import java.security.interfaces.ECPublicKey;
import java.security.interfaces.RSAPublicKey;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** The public keys of a truststore. Each is trusted for being there: dates and issuers are not looked at. */
record Recipients(Map<KeyId, PublicKey> keys) {
    private static final int FEWEST_RSA_BITS = 2048;
    private static final int MOST_RSA_BITS = 8192;

    private static final int KEY_ENCIPHERMENT = 2;
    private static final int KEY_AGREEMENT = 4;
    private static final int KEY_CERT_SIGN = 5;

    /** The exception's message is for the user. */
    static Recipients load(StoreSettings settings) throws IOException {
        Map<KeyId, PublicKey> keys = new LinkedHashMap<>();
        for (X509Certificate certificate : settings.load().authorities()) {
            Optional<String> fault = faultOf(certificate);
            if (fault.isPresent()) {
                throw new IOException(settings.describe("truststore") + " has a certificate, of "
                        + certificate.getSubjectX500Principal() + ", that " + fault.get());
            }
            keys.put(KeyId.of(certificate.getPublicKey()), certificate.getPublicKey());
        }
        if (keys.isEmpty() || keys.size() > KeyBlock.MOST_RECIPIENTS) {
            throw new IOException(settings.describe("truststore") + " has " + keys.size()
                    + " recipients. Give it from 1 to " + KeyBlock.MOST_RECIPIENTS + " certificates");
        }
        return new Recipients(keys);
    }

    private static Optional<String> faultOf(X509Certificate certificate) {
        boolean[] usage = certificate.getKeyUsage();
        if (usage != null && usage[KEY_CERT_SIGN] && !usage[KEY_ENCIPHERMENT] && !usage[KEY_AGREEMENT]) {
            return Optional.of("is an authority's. No reader has its key: give the readers' own certificates");
        }
        return isUsable(certificate.getPublicKey())
                ? Optional.empty()
                : Optional.of("has a key which cannot be used. Use RSA of " + FEWEST_RSA_BITS + " to " + MOST_RSA_BITS
                        + " bits, or EC on P-256, P-384 or P-521");
    }

    private static boolean isUsable(PublicKey key) {
        if (key instanceof RSAPublicKey rsa) {
            int bits = rsa.getModulus().bitLength();
            return key.getAlgorithm().equals("RSA") && bits >= FEWEST_RSA_BITS && bits <= MOST_RSA_BITS;
        }
        if (!(key instanceof ECPublicKey)) {
            return false;
        }
        try {
            SeedWrap.wrap(new byte[Hashes.BYTES], key);
            return true;
        } catch (GeneralSecurityException e) {
            // The JDK reads keys on more curves than it computes on.
            return false;
        }
    }

    DataKey dataKey(byte[] seed) throws GeneralSecurityException {
        Map<KeyId, byte[]> seeds = new LinkedHashMap<>();
        for (Map.Entry<KeyId, PublicKey> recipient : keys.entrySet()) {
            seeds.put(recipient.getKey(), SeedWrap.wrap(seed, recipient.getValue()));
        }
        return DataKey.derive(seed, new KeyBlock.Wrapped(KeyBlock.Wrapped.commitmentTo(seed), seeds).bytes());
    }
}
