package io.corvid.itests.support;

import java.nio.file.Path;
import java.util.Map;

/** Settings for the encrypting serdes, with the keys that their stored envelopes were made for. */
public final class Encryption {
    public static final Path FILES = Project.ROOT.resolve("bundles/serde-encrypted/src/test/resources");
    public static final String SECRET = "the tests' s\u00e9cret, of 2026";

    private Encryption() {}

    /** A private key and its certificate: rsa, p256, p384 or p521. */
    public static Path pem(String name) {
        return FILES.resolve("keys/" + name + ".pem");
    }

    /** To write and to read, with "secret" or the name of a key pair. */
    public static Map<String, Object> settings(String kind) {
        return kind.equals("secret")
                ? Map.of("corvid.encryption.secret", SECRET)
                : Map.of(
                        "corvid.encryption.truststore.location",
                        pem(kind),
                        "corvid.encryption.truststore.type",
                        "PEM",
                        "corvid.encryption.keystore.location",
                        pem(kind),
                        "corvid.encryption.keystore.type",
                        "PEM");
    }
}
