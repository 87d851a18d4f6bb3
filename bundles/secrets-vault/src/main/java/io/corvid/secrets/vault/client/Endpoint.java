package io.corvid.secrets.vault.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.corvid.credentials.tls.ServiceClient;
import io.corvid.credentials.tls.StoreSettings;
import io.corvid.secrets.vault.client.VaultFailure.Kind;
import io.github.jopenlibs.vault.EnvironmentLoader;
import io.github.jopenlibs.vault.Vault;
import io.github.jopenlibs.vault.VaultConfig;
import io.github.jopenlibs.vault.VaultException;
import io.github.jopenlibs.vault.api.Logical;
import io.github.jopenlibs.vault.json.Json;
import io.github.jopenlibs.vault.json.JsonObject;
import io.github.jopenlibs.vault.json.JsonValue;
import io.github.jopenlibs.vault.json.ParseException;
import io.github.jopenlibs.vault.response.LogicalResponse;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpTimeoutException;
import java.security.cert.CertificateException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Single calls to Vault through the driver, whose failures it sorts and puts into words. It is thread-safe. */
final class Endpoint implements AutoCloseable {
    private final String address;
    private final String namespace;
    private final int timeoutSeconds;
    private final ServiceClient client;
    private final HttpClient http;

    private interface Call {
        LogicalResponse make(Logical vault) throws VaultException;
    }

    Endpoint(VaultSettings settings) throws IOException {
        address = settings.address();
        namespace = settings.get("namespace");
        timeoutSeconds = (int) Math.max(
                1, settings.millis("timeout.ms", VaultSettings.USUAL_TIMEOUT_MS).toSeconds());
        client = new ServiceClient(address, new StoreSettings(settings.prefix(), settings.values()));
        http = new AsciiAnswers(client);
    }

    JsonObject read(String path, String token) throws VaultFailure {
        return call(path, token, vault -> vault.read(path));
    }

    JsonObject write(String path, Map<String, Object> values, String token) throws VaultFailure {
        return call(path, token, vault -> vault.write(path, values));
    }

    /** For the driver's version 1, paths are as given, and any answer below status 500 is returned. */
    private JsonObject call(String path, String token, Call call) throws VaultFailure {
        LogicalResponse response;
        try {
            VaultConfig config = new VaultConfig()
                    .environmentLoader(new NoEnvironment())
                    .address(address)
                    .token(token)
                    .httpClient(http)
                    .readTimeout(timeoutSeconds);
            response = call.make(Vault.create((namespace.isEmpty() ? config : config.nameSpace(namespace)).build(), 1)
                    .logical());
        } catch (VaultException e) {
            throw unanswered(e);
        }
        int status = response.getRestResponse().getStatus();
        JsonObject answer = parse(response.getRestResponse().getBody());
        if (status == 200) {
            return answer;
        }
        Kind kind = switch (status) {
            case 401, 403 -> Kind.DENIED;
            case 404 -> Kind.NOT_FOUND;
            case 408, 429, 472, 473 -> Kind.UNAVAILABLE;
            default -> Kind.INVALID;
        };
        throw new VaultFailure(kind, "Vault answers " + path + " with status " + status + errors(answer));
    }

    /** The driver's own messages may hold the body of an answer. */
    private VaultFailure unanswered(VaultException failure) {
        String vault = "Vault at " + address;
        int status = failure.getHttpStatusCode();
        if (status / 100 == 3) {
            return new VaultFailure(
                    Kind.INVALID,
                    vault + " redirects, and no token follows a redirect. Give the address of the active "
                            + "node, or of its balancer");
        }
        if (status != 0) {
            return new VaultFailure(
                    Kind.UNAVAILABLE,
                    vault + (status == 503 ? " is sealed or in maintenance" : " answers with status " + status));
        }
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof InterruptedException) {
                Thread.currentThread().interrupt(); // The driver swallows it.
            }
            if (cause instanceof CertificateException) {
                return new VaultFailure(
                        Kind.INVALID,
                        vault + " has a certificate that is not accepted (" + cause.getMessage()
                                + "). Check its truststore.location");
            }
            if (cause instanceof HttpTimeoutException) {
                return new VaultFailure(Kind.UNAVAILABLE, vault + " did not answer in " + timeoutSeconds + " s");
            }
            if (cause instanceof IllegalArgumentException || cause instanceof URISyntaxException) {
                return new VaultFailure(
                        Kind.INVALID, "the token, the namespace or the path has characters that HTTP cannot carry");
            }
        }
        return new VaultFailure(Kind.UNAVAILABLE, vault + " cannot be reached");
    }

    private static JsonObject parse(byte[] body) {
        try {
            return Json.parse(new String(body, UTF_8)).asObject();
        } catch (ParseException | UnsupportedOperationException notVault) {
            return new JsonObject();
        }
    }

    private static String errors(JsonObject answer) {
        JsonValue errors = answer.get("errors");
        return errors == null || !errors.isArray() || errors.asArray().isEmpty()
                ? ""
                : " ("
                        + text(errors.asArray().get(0))
                                .replaceAll("[\\s*]+", " ")
                                .strip() + ")";
    }

    /** An empty object if there is none. */
    static JsonObject object(JsonObject parent, String name) {
        JsonValue value = parent.get(name);
        return value != null && value.isObject() ? value.asObject() : new JsonObject();
    }

    static String text(JsonValue value) {
        return value.isString() ? value.asString() : value.toString();
    }

    @Override
    public void close() {
        client.close();
    }

    /** Else VAULT_ variables and ~/.vault-token would take the place of settings. */
    private static final class NoEnvironment extends EnvironmentLoader {
        private static final long serialVersionUID = 1L;

        @Override
        public @Nullable String loadVariable(String name) {
            return null;
        }
    }
}
