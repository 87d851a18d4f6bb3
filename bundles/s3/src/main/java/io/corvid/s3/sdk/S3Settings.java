package io.corvid.s3.sdk;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.corvid.credentials.tls.StoreSettings;
import io.corvid.s3.Buckets;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import javax.net.ssl.TrustManager;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.model.ServerSideEncryption;

/** The {@code corvid.s3.*} settings. Each method that reads one throws a message for the user if it is malformed. */
public final class S3Settings {
    private static final Duration USUAL_TIMEOUT = Duration.ofMillis(S3Keys.USUAL_TIMEOUT_MS);
    private static final int LONGEST_PREFIX = 300;

    private final Map<String, String> values = new HashMap<>();

    public S3Settings(Map<String, ?> settings) {
        settings.forEach(
                (key, value) -> values.put(key, Objects.toString(value, "").strip()));
    }

    /** Empty if it is not set. */
    String get(String name) {
        return values.getOrDefault(Buckets.PREFIX + name, "");
    }

    private IOException malformed(String name, String remedy) {
        return new IOException(Buckets.PREFIX
                + name
                + (get(name).isEmpty() ? " is not set. " : " is \"" + get(name) + "\". ")
                + remedy);
    }

    String bucket() throws IOException {
        if (!get("bucket").matches("[\\w.-]{3,255}")) {
            throw malformed("bucket", "Give it the name of a bucket alone. A folder goes in corvid.s3.prefix");
        }
        return get("bucket");
    }

    /** Empty, or with a slash at its end. */
    String prefix() throws IOException {
        String prefix = get("prefix").replaceAll("^/+|/+$", "");
        if (prefix.getBytes(UTF_8).length > LONGEST_PREFIX
                || Pattern.compile("//|\\p{Cc}|(^|/)\\.\\.?(/|$)")
                        .matcher(prefix)
                        .find()) {
            throw malformed(
                    "prefix", "Write folders' names with slashes between them, in " + LONGEST_PREFIX + " bytes");
        }
        return prefix.isEmpty() ? "" : prefix + "/";
    }

    Optional<URI> endpoint() throws IOException {
        String text = get("endpoint").replaceAll("/+$", "");
        if (text.isEmpty()) {
            return Optional.empty();
        }
        // The value is not quoted, since it may hold a password.
        IOException malformed = new IOException("corvid.s3.endpoint is no address of a server. Write it as "
                + "https://HOST or http://HOST:PORT, with no user and no bucket");
        try {
            URI given = new URI(text.toLowerCase(Locale.ROOT));
            if (!text.matches("(?i)https?://[^/@?#]+") || given.getHost() == null) {
                throw malformed;
            }
            return Optional.of(given);
        } catch (URISyntaxException e) {
            throw malformed;
        }
    }

    Optional<String> region() throws IOException {
        if (!get("region").matches("[\\w-]*")) {
            throw malformed("region", "Give it a region's code, such as eu-west-1");
        }
        return Optional.of(get("region")).filter(region -> !region.isEmpty());
    }

    /** Whether the keys are given here, and not left to the SDK's chain. */
    boolean hasKeys() throws IOException {
        if (get("access.key").isEmpty() != get("secret.key").isEmpty()) {
            throw new IOException("only one of corvid.s3.access.key and corvid.s3.secret.key is set. Set both, or "
                    + "neither for the AWS SDK's usual sources");
        }
        return !get("access.key").isEmpty();
    }

    /** Null leaves it to the bucket. */
    @Nullable
    ServerSideEncryption encryption() throws IOException {
        String kind = get("encryption").toLowerCase(Locale.ROOT);
        if (kind.equals("aws:kms") || (kind.isEmpty() && kmsKey() != null)) {
            return ServerSideEncryption.AWS_KMS;
        }
        if (kmsKey() != null) {
            throw malformed("encryption", "Set it to aws:kms, or remove corvid.s3.kms.key.id");
        }
        return switch (kind) {
            case "", "none" -> null;
            case "aes256" -> ServerSideEncryption.AES256;
            default -> throw malformed("encryption", "Set it to none, AES256 or aws:kms");
        };
    }

    @Nullable
    String kmsKey() {
        return get("kms.key.id").isEmpty() ? null : get("kms.key.id");
    }

    /** For one try of one request. */
    Duration timeout() throws IOException {
        if (!get("timeout.ms").matches("|[1-9]\\d{3,8}")) {
            throw malformed("timeout.ms", "Set it to a whole number of at least 1000");
        }
        return get("timeout.ms").isEmpty() ? USUAL_TIMEOUT : Duration.ofMillis(Long.parseLong(get("timeout.ms")));
    }

    /** With no truststore, the JDK's authorities are trusted. */
    TrustManager[] trust() throws IOException {
        Map<String, String> stores = new HashMap<>(values);
        stores.putIfAbsent(Buckets.PREFIX + "truststore.type", S3Keys.USUAL_TRUSTSTORE_TYPE);
        StoreSettings settings = new StoreSettings(Buckets.PREFIX, stores);
        try {
            return settings.load().plainTrustManagers();
        } catch (GeneralSecurityException e) {
            throw new IOException(settings.describe("truststore") + " cannot be used: " + e.getMessage(), e);
        }
    }
}
