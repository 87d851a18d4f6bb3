package io.corvid.secrets.vault.client;

import static java.util.stream.Collectors.joining;

import io.corvid.secrets.vault.client.VaultFailure.Kind;
import io.github.jopenlibs.vault.json.JsonObject;
import io.github.jopenlibs.vault.json.JsonValue;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** Reads KV secrets and has certificates issued. It is thread-safe, and its exceptions' messages are for the user. */
public final class VaultClient implements AutoCloseable {
    /**
     * A KV secret.
     *
     * @param lease how long Vault advises keeping it; zero if it does not say
     */
    public record Secret(String path, Map<String, String> fields, Duration lease) {
        public String field(String name) throws VaultFailure {
            String value = fields.get(name);
            if (value == null) {
                throw new VaultFailure(
                        Kind.NOT_FOUND,
                        "the secret " + path + " has no field \"" + name + "\". It has: "
                                + String.join(", ", fields.keySet()));
            }
            return value;
        }

        @Override
        public String toString() {
            return path;
        }
    }

    /** In PEM: a key with its chain, and the authorities of that. */
    public record Issued(String keystore, String authorities) {
        @Override
        public String toString() {
            return "a key and its certificate";
        }
    }

    private final VaultSettings settings;
    private final Map<String, Integer> versionsByMount;
    private final Endpoint vault;
    private final Session session;

    /** Checks the settings, and does not call Vault. */
    public VaultClient(VaultSettings settings, Clock clock) throws IOException {
        this.settings = settings;
        settings.address();
        settings.login();
        versionsByMount = new ConcurrentHashMap<>(settings.kvMounts());
        vault = new Endpoint(settings);
        session = new Session(vault, settings, clock);
    }

    /** Renews or replaces the token if that is due. */
    public void stayLoggedIn() throws VaultFailure {
        session.token();
    }

    /** The path starts with the mount, as for {@code vault kv get}. */
    public Secret read(String given) throws VaultFailure {
        String path = given.strip().replaceAll("^/+|/+$", "");
        if (!path.contains("/") || path.matches("(?s)(.*/)?\\.{0,2}(/.*)?|.*[?#%].*")) {
            throw new VaultFailure(Kind.INVALID, "that is no secret's path. Write it as MOUNT/PATH:FIELD");
        }
        Map.Entry<String, Integer> mount = mountOf(path);
        boolean versioned = mount.getValue() == 2;
        String resource = versioned
                ? mount.getKey() + "data/" + path.substring(mount.getKey().length())
                : path;
        try {
            JsonObject answer = session.call(token -> vault.read(resource, token));
            JsonObject data = Endpoint.object(answer, "data");
            Map<String, String> fields = new TreeMap<>();
            for (JsonObject.Member field : versioned ? Endpoint.object(data, "data") : data) {
                if (!field.getValue().isNull()) {
                    fields.put(field.getName(), Endpoint.text(field.getValue()));
                }
            }
            return new Secret(path, fields, Duration.ofSeconds(answer.getLong("lease_duration", 0)));
        } catch (VaultFailure e) {
            throw switch (e.kind()) {
                case NOT_FOUND ->
                    new VaultFailure(
                            Kind.NOT_FOUND, "Vault has no secret " + path + ", or its newest version is deleted");
                case DENIED ->
                    new VaultFailure(Kind.DENIED, "this login may not read " + resource + ". Allow that in its policy");
                default -> e;
            };
        }
    }

    /** Asks as Vault's own command line does, which any token with a right below the mount may. */
    private Map.Entry<String, Integer> mountOf(String path) throws VaultFailure {
        Optional<Map.Entry<String, Integer>> known = versionsByMount.entrySet().stream()
                .filter(mount -> path.startsWith(mount.getKey()))
                .findAny();
        if (known.isPresent()) {
            return known.get();
        }
        JsonObject facts;
        try {
            facts = Endpoint.object(session.call(token -> vault.read("sys/internal/ui/mounts/" + path, token)), "data");
        } catch (VaultFailure e) {
            if (e.kind() == Kind.UNAVAILABLE || e.kind() == Kind.LOGIN) {
                throw e;
            }
            throw new VaultFailure(
                    e.kind(),
                    "Vault shows this login no mount for " + path
                            + ". Check the path and the policy, or list the mount in " + settings.prefix()
                            + "kv.mounts");
        }
        String mount = facts.getString("path", "");
        // Reading another engine's path could make credentials, or tell the token.
        if (!facts.getString("type", "").matches("kv|generic") || mount.isEmpty() || !path.startsWith(mount)) {
            throw new VaultFailure(Kind.INVALID, path + " is no secret of a KV engine");
        }
        int version =
                Endpoint.object(facts, "options").getString("version", "1").equals("2") ? 2 : 1;
        // Only this one is final: an engine of version 1 may be upgraded.
        if (version == 2) {
            versionsByMount.put(mount, version);
        }
        return Map.entry(mount, version);
    }

    /** {@code request} has the parameters of the PKI engine's {@code issue}. */
    public Issued issue(String mount, String role, Map<String, String> request) throws VaultFailure {
        Map<String, Object> parameters = new HashMap<>(request);
        parameters.put("private_key_format", "pkcs8");
        JsonObject data = Endpoint.object(
                session.call(token -> vault.write(mount + "/issue/" + role, parameters, token)), "data");
        JsonValue chain = data.get("ca_chain");
        String authorities =
                chain != null && chain.isArray() && !chain.asArray().isEmpty()
                        ? chain.asArray().values().stream().map(Endpoint::text).collect(joining("\n", "", "\n"))
                        : data.getString("issuing_ca", "") + "\n";
        return new Issued(
                data.getString("private_key", "") + "\n" + data.getString("certificate", "") + "\n" + authorities,
                authorities);
    }

    @Override
    public void close() {
        vault.close();
    }
}
