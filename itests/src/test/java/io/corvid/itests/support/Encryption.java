package io.corvid.itests.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Settings for the encrypting serdes, with the keys that their stored envelopes were made for. */
public final class Encryption {
    public static final Path FILES = Project.ROOT.resolve("bundles/serde-encrypted/src/test/resources");
    public static final String SECRET = "the tests' s\u00e9cret, of 2026";

    private Encryption() {}

    public static Path jar() {
        return Archive.shared().home().resolve("clients/corvid-serde-encrypted-" + Project.VERSION + ".jar");
    }

    /** In whichever version the directory has it. */
    public static Path jarIn(Path directory, String artifact) {
        return Unchecked.get(() -> {
            try (DirectoryStream<Path> jars = Files.newDirectoryStream(directory, artifact + "-*.jar")) {
                return jars.iterator().next();
            }
        });
    }

    /** The command that runs the manual's own program. */
    public static List<Object> python() {
        String python = System.getenv("CONFLUENT_PYTHON");
        assertThat(python).as("CONFLUENT_PYTHON, which itests/run sets").isNotNull();
        return List.of(
                python, "-c", Archive.shared().blocks("encryption", "python").get(0));
    }

    public static Map<String, Object> settings(String kind, Map<String, Object> more) {
        Map<String, Object> all = new HashMap<>(settings(kind));
        all.putAll(more);
        return all;
    }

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
