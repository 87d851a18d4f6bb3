package io.corvid.cli;

import static java.util.Objects.requireNonNullElse;

import io.corvid.credentials.Loopback;
import io.corvid.credentials.tls.StoreSettings;
import io.corvid.serde.schema.internal.RestClient;
import io.corvid.serde.schema.internal.RestClient.Login;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The options that reach a registry over HTTP. No secret is among them: other users can read a process's arguments. */
final class RemoteRegistry {
    private static final String PASSWORD = "CORVID_PASSWORD";
    private static final String KEYSTORE_PASSWORD = "CORVID_KEYSTORE_PASSWORD";
    private static final String TRUSTSTORE_PASSWORD = "CORVID_TRUSTSTORE_PASSWORD";
    private static final Duration TIMEOUT = Duration.ofSeconds(60);

    @Option(
            names = "--url",
            paramLabel = "URL",
            scope = ScopeType.INHERIT,
            description = "Ask this registry in place of the local node. Several with commas are tried in turn,"
                    + " for up to a minute each.")
    private @Nullable String url;

    @Option(
            names = "--user",
            paramLabel = "NAME",
            scope = ScopeType.INHERIT,
            description = "Log in with the password in $" + PASSWORD + ", or else on standard input.")
    private @Nullable String user;

    @Option(
            names = "--kerberos",
            scope = ScopeType.INHERIT,
            description = "Log in to HTTP/HOST of the default realm, with the ticket that kinit left in a file cache.")
    private boolean kerberos;

    @Option(
            names = "--keystore",
            paramLabel = "FILE",
            scope = ScopeType.INHERIT,
            description = "Log in with this key and certificate: PEM, or .p12, .pfx or .jks. Any password is in $"
                    + KEYSTORE_PASSWORD + ".")
    private @Nullable Path keystore;

    @Option(
            names = "--truststore",
            paramLabel = "FILE",
            scope = ScopeType.INHERIT,
            description =
                    "Trust these authorities in place of Java's. Any password is in $" + TRUSTSTORE_PASSWORD + ".")
    private @Nullable Path truststore;

    /** Empty without {@code --url}. The message of an {@link IllegalArgumentException} is about the options. */
    Optional<RegistryLink> link() {
        if (url == null) {
            if (user != null || kerberos || keystore != null || truststore != null) {
                throw new IllegalArgumentException("--user, --kerberos, --keystore and --truststore need --url");
            }
            return Optional.empty();
        }
        List<URI> urls = urls(url);
        RestClient client = client(urls, login(urls));
        return Optional.of((method, path, body) -> {
            try {
                return client.send(method, path, body);
            } catch (IOException e) {
                throw new Failure("Cannot ask the registry: " + SafeText.line("" + e.getMessage()) + ".", e);
            }
        });
    }

    private static List<URI> urls(String text) {
        List<URI> urls;
        try {
            urls = RestClient.urls(text);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("--url " + e.getMessage(), e);
        }
        if (urls.stream().anyMatch(each -> each.getUserInfo() != null)) {
            throw new IllegalArgumentException("--url takes no user or password. Use --user");
        }
        return urls;
    }

    private Login login(List<URI> urls) {
        if (user == null && !kerberos) {
            return node -> Optional.empty();
        }
        if (urls.stream().anyMatch(each -> each.getScheme().equalsIgnoreCase("http") && !Loopback.is(each.getHost()))) {
            throw new IllegalArgumentException("A login over http:// is for loopback only. Use https://");
        }
        if (user == null) {
            return new KerberosTicket();
        }
        if (kerberos || user.contains(":")) {
            throw new IllegalArgumentException("--user takes only a name, and does not go with --kerberos");
        }
        String password = variable(PASSWORD).isEmpty() ? SecretInput.readOnce("password") : variable(PASSWORD);
        String header = Login.basic(user.strip() + ":" + password);
        return node -> Optional.of(header);
    }

    private RestClient client(List<URI> urls, Login login) {
        Map<String, String> stores = new HashMap<>(store("keystore", keystore, KEYSTORE_PASSWORD));
        stores.putAll(store("truststore", truststore, TRUSTSTORE_PASSWORD));
        try {
            return new RestClient(urls, new StoreSettings("--", stores), login, TIMEOUT);
        } catch (IOException e) {
            // The message names Kafka's settings, which are options and variables here.
            throw new Failure(
                    ("" + e.getMessage())
                                    .replace("store.location", "store")
                                    .replaceFirst(", --\\w+\\.type and", ", its name's ending and")
                                    .replaceFirst("--key(store)?\\.password", KEYSTORE_PASSWORD)
                                    .replace("--truststore.password", TRUSTSTORE_PASSWORD)
                            + ".",
                    e);
        }
    }

    private static Map<String, String> store(String name, @Nullable Path file, String passwordVariable) {
        return file == null
                ? Map.of()
                : Map.of(
                        "--" + name + ".location", file.toString(),
                        "--" + name + ".type", file.toString().matches("(?i).*\\.(p12|pfx|jks)") ? "" : "PEM",
                        "--" + name + ".password", variable(passwordVariable));
    }

    private static String variable(String name) {
        return requireNonNullElse(System.getenv(name), "");
    }
}
