package io.corvid.platform.config;

import static java.util.Objects.requireNonNull;

import io.corvid.api.command.CommandException;
import io.corvid.credentials.Jaas;
import io.corvid.credentials.Trial;
import io.corvid.credentials.ZooKeeperLogin;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Adds to a node's settings what its profiles stand for. What the user has set stays, unless it is less secure. */
public final class Profiles {
    public static final String TRIAL_FEATURE = "trial";

    static final String KEYTAB = "corvid.kerberos.keytab";
    static final String PRINCIPAL = "corvid.kerberos.principal";

    private static final List<String> HTTP_LISTENERS = List.of("corvid.http.", "corvid.registry.", "corvid.connect.");
    private static final List<String> SECURE = List.of("tls", "mtls", "kerberos", "vault");
    private static final List<String> ALL = List.of("tls", "mtls", "kerberos", "audit", "vault");

    /**
     * What a profile depends on beside the settings.
     *
     * @param trial where trial material is kept
     * @param hasJaasFile whether the JVM was given one
     */
    public record Machine(Path trial, boolean hasJaasFile) {}

    private final Set<String> names;
    private final Machine machine;
    private final Map<String, String> values;
    private final Set<String> features;

    private Profiles(Settings settings, Machine machine) {
        this.machine = machine;
        names = settings.profiles();
        values = new HashMap<>(settings.values());
        features = settings.features();
    }

    public static Settings apply(Settings settings, Machine machine) throws CommandException {
        for (String name : settings.profiles()) {
            if (!ALL.contains(name)) {
                throw new CommandException(
                        "There is no profile \"" + name + "\". There are: " + String.join(", ", ALL) + ".");
            }
        }
        if (!settings.profiles().contains("kerberos") && !settings.get(KEYTAB).isEmpty()) {
            throw new CommandException(KEYTAB + " is for the profile kerberos. Start with --profile kerberos, or set "
                    + Settings.PROFILES + ".");
        }
        return settings.profiles().isEmpty() ? settings : new Profiles(settings, machine).applied();
    }

    public static boolean isReadAtStart(String key) {
        return List.of(Settings.PROFILES, KEYTAB, PRINCIPAL).contains(key);
    }

    /** {@code clear} are the places that hold a password in clear. */
    public static void refuseClear(Settings settings, List<String> clear) throws CommandException {
        Optional<String> secure =
                SECURE.stream().filter(settings.profiles()::contains).findFirst();
        if (secure.isPresent() && !clear.isEmpty()) {
            throw new CommandException("The profile " + secure.get()
                    + " allows no password in clear, and there is one in " + String.join(", ", clear)
                    + ". Use a placeholder from 'corvid secret encrypt', or one for Vault.");
        }
    }

    private Settings applied() throws CommandException {
        if (names.contains("audit")) {
            features.add("audit-log");
            values.putIfAbsent("corvid.audit.logins", "true");
            values.putIfAbsent("corvid.audit.topics", "*");
        }
        if (names.contains("vault")) {
            features.add("vault");
        }
        boolean tls = names.contains("tls") || names.contains("mtls");
        if (tls || names.contains("kerberos")) {
            secure(tls);
        }
        values.put(Settings.FEATURES, String.join(",", features));
        return Settings.NONE.overriddenBy(values);
    }

    private void secure(boolean tls) throws CommandException {
        ListenerUpgrade listeners = new ListenerUpgrade(values);
        Map<String, String> protocols = listeners.to(tls, names.contains("kerberos"));
        if (tls && !hasKey("ssl.keystore.location") && !hasKey("ssl.keystore.key")) {
            chooseStores(listeners);
        }
        if (names.contains("mtls")) {
            if (!hasTruststore()) {
                throw new CommandException(
                        "The profile mtls needs ssl.truststore.location, or any public authority's certificates "
                                + "could log in.");
            }
            values.put("ssl.client.auth", "required");
            protocols
                    .keySet()
                    .forEach(name -> values.put(ListenerUpgrade.prefix(name) + "ssl.client.auth", "required"));
        }
        if (names.contains("kerberos")) {
            addKerberos(listeners, protocols.keySet());
        }
        HTTP_LISTENERS.forEach(this::requireLogin);
    }

    private void requireLogin(String listener) {
        boolean https = values.getOrDefault(listener + "listener", "").matches("(?i)https:.*");
        values.putIfAbsent(
                listener + "authentication",
                (https && names.contains("mtls") ? "certificate," : "")
                        + (values.containsKey(listener + "kerberos.keytab") ? "kerberos," : "")
                        + "password");
    }

    private void chooseStores(ListenerUpgrade listeners) throws CommandException {
        boolean issued = values.containsKey("corvid.vault.pki.role");
        if (!issued) {
            useTrial(
                    listeners,
                    "certificates",
                    "ssl.keystore.location and ssl.truststore.location, or corvid.vault.pki.role");
        }
        values.put("ssl.keystore.type", "PEM");
        values.put("ssl.keystore.location", issued ? "${vault-pki:keystore}" : trialFile("node.pem"));
        if (!hasTruststore()) {
            values.put("ssl.truststore.type", "PEM");
            values.put("ssl.truststore.location", issued ? "${vault-pki:truststore}" : trialFile("ca.pem"));
        }
    }

    private void addKerberos(ListenerUpgrade listeners, Set<String> listenerNames) throws CommandException {
        values.putIfAbsent("sasl.kerberos.service.name", "kafka");
        if (!values.containsKey(KEYTAB)) {
            if (hasKey("gssapi.sasl.jaas.config") || machine.hasJaasFile()) {
                return;
            }
            useTrial(listeners, "a KDC", KEYTAB + " and " + PRINCIPAL);
            values.put(KEYTAB, trialFile("node.keytab"));
            values.put(PRINCIPAL, "kafka/localhost@" + Trial.REALM);
            for (String listener : HTTP_LISTENERS) {
                values.putIfAbsent(listener + "kerberos.keytab", trialFile("node.keytab"));
                values.putIfAbsent(listener + "kerberos.principal", "HTTP/localhost@" + Trial.REALM);
            }
        }
        String principal = values.get(PRINCIPAL);
        if (principal == null) {
            throw new CommandException(
                    PRINCIPAL + " is not set. Set it to the node's name in the keytab, such as kafka/HOST@REALM.");
        }
        String login = Jaas.keytabLogin(requireNonNull(values.get(KEYTAB)), principal);
        if (features.contains("zookeeper") || Boolean.parseBoolean(values.get("zookeeper.set.acl"))) {
            values.putIfAbsent(ZooKeeperLogin.KEY, login);
        }
        listenerNames.forEach(
                name -> values.putIfAbsent(ListenerUpgrade.prefix(name) + "gssapi.sasl.jaas.config", login));
    }

    private void useTrial(ListenerUpgrade listeners, String what, String remedy) throws CommandException {
        if (!listeners.isLoneOnLoopback()) {
            throw new CommandException("The profile needs " + what
                    + ", and trial material is only for a lone node on loopback. Set " + remedy + ".");
        }
        features.add(TRIAL_FEATURE);
    }

    private String trialFile(String name) {
        return machine.trial().resolve(name).toString();
    }

    private boolean hasTruststore() {
        return hasKey("ssl.truststore.location") || hasKey("ssl.truststore.certificates");
    }

    /** For all listeners or for one. */
    private boolean hasKey(String end) {
        return values.keySet().stream()
                .anyMatch(key -> key.equals(end) || (key.startsWith("listener.name.") && key.endsWith(end)));
    }
}
