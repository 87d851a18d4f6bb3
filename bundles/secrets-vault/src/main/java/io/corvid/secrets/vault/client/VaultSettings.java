package io.corvid.secrets.vault.client;

import io.corvid.credentials.Loopback;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How to reach Vault and log in.
 *
 * @param prefix what stands before each name: {@code corvid.vault.} in a node
 */
public record VaultSettings(String prefix, Map<String, ?> values) {

    public static final long USUAL_TIMEOUT_MS = 5000;
    public static final String USUAL_PKI_MOUNT = "pki";

    private static final Pattern ADDRESS = Pattern.compile(
            "(?i)(https://([\\w.-]+|\\[[\\p{XDigit}:.]+])|http://" + Loopback.HOST + ")(:\\d{1,5})?(/[\\w./-]*)?");

    private static final Pattern MOUNT = Pattern.compile("/?([^:]+?)/?\\s*:\\s*([12])");

    /** The ways to log in, by their default mounts. */
    enum Login {
        TOKEN,
        APPROLE,
        CERT
    }

    /** Empty if it is not set. */
    public String get(String name) {
        return Objects.toString(values.get(prefix + name), "").strip();
    }

    public String get(String name, String otherwise) {
        return get(name).isEmpty() ? otherwise : get(name);
    }

    String address() throws IOException {
        if (!ADDRESS.matcher(get("address")).matches()) {
            throw new IOException(prefix + "address is " + (get("address").isEmpty() ? "not set" : "not allowed")
                    + ". Write it as https://HOST:PORT; http:// is for loopback only");
        }
        return get("address");
    }

    /** A keystore alone means a login by certificate; beside other credentials it serves TLS only. */
    Login login() throws IOException {
        boolean token = !get("token").isEmpty() || !get("token.file").isEmpty();
        boolean role = !get("role.id").isEmpty();
        if (token && role) {
            throw new IOException("both " + prefix + "role.id and a token are set. Keep one");
        }
        if (!token && !role && get("keystore.location").isEmpty()) {
            throw new IOException("there is no way to log in to Vault. Set " + prefix
                    + "role.id and secret.id, or token, token.file or keystore.location");
        }
        return token ? Login.TOKEN : role ? Login.APPROLE : Login.CERT;
    }

    /** The version of each KV engine that need not be asked for it, by its mount. */
    Map<String, Integer> kvMounts() throws IOException {
        Map<String, Integer> mounts = new HashMap<>();
        for (String entry : get("kv.mounts").split(",", -1)) {
            Matcher parts = MOUNT.matcher(entry.strip());
            if (parts.matches()) {
                mounts.put(parts.group(1) + "/", Integer.valueOf(parts.group(2)));
            } else if (!entry.isBlank()) {
                throw new IOException(prefix + "kv.mounts has \"" + entry.strip()
                        + "\". Write each as MOUNT:VERSION, such as secret:2");
            }
        }
        return mounts;
    }

    public Duration millis(String name, long otherwise) throws IOException {
        String text = get(name, Long.toString(otherwise));
        if (!text.matches("\\d{1,12}")) {
            throw new IOException(prefix + name + " is not a number of milliseconds");
        }
        return Duration.ofMillis(Long.parseLong(text));
    }

    /** Leaves out the values, which may be secret. */
    @Override
    public String toString() {
        return prefix;
    }
}
