package io.corvid.broker.engine;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;

import io.corvid.broker.engine.tls.NodeTls;
import io.corvid.credentials.Keytabs;
import io.corvid.credentials.Trial;
import io.corvid.credentials.tls.Stores;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.security.auth.login.AppConfigurationEntry;
import kafka.server.KafkaConfig;
import org.apache.kafka.common.Endpoint;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.config.SaslConfigs;
import org.apache.kafka.common.network.ListenerName;
import org.apache.kafka.common.security.JaasContext;
import org.apache.kafka.common.security.auth.SecurityProtocol;
import org.apache.kafka.common.security.oauthbearer.OAuthBearerValidatorCallbackHandler;
import org.apache.kafka.common.security.oauthbearer.internals.unsecured.OAuthBearerUnsecuredValidatorCallbackHandler;

/** Refuses a listener whose credentials cannot work or would let anyone in, at start and when one is added. */
final class ListenerSecurity {
    private static final List<String> TOKEN_SETTINGS = List.of(
            "sasl.oauthbearer.jwks.endpoint.url",
            "sasl.oauthbearer.expected.issuer",
            "sasl.oauthbearer.expected.audience");

    private final NodeTls tls;

    ListenerSecurity(NodeTls tls) {
        this.tls = tls;
    }

    /** A broker has no controller listener, but connects with its settings. */
    static Set<ListenerName> listeners(KafkaConfig config) {
        return Stream.concat(
                        Release.listeners(config).stream().map(Release::name),
                        Release.controllerListenerNames(config).stream().limit(1))
                .map(ListenerName::normalised)
                .collect(toCollection(LinkedHashSet::new));
    }

    void check(KafkaConfig config) throws StartRefused {
        for (ListenerName name : listeners(config)) {
            try {
                check(config, name);
            } catch (IOException e) {
                throw new StartRefused(
                        "The listener " + name.value() + " cannot be secured: " + e.getMessage() + ".", e);
            }
        }
    }

    private void check(KafkaConfig config, ListenerName name) throws IOException {
        Optional<Endpoint> endpoint = Release.listeners(config).stream()
                .filter(each -> Release.name(each).equalsIgnoreCase(name.value()))
                .findFirst();
        boolean trial = tls.storesOf(config, name).filter(Stores::isTrial).isPresent();
        SecurityProtocol protocol = Release.protocol(config, name);
        if (protocol == SecurityProtocol.SASL_PLAINTEXT || protocol == SecurityProtocol.SASL_SSL) {
            Map<String, Object> settings = config.valuesWithPrefixOverride(name.configPrefix());
            List<?> mechanisms = endpoint.isPresent()
                    ? (List<?>) requireNonNull(settings.get("sasl.enabled.mechanisms"))
                    : List.of(config.saslMechanismControllerProtocol());
            for (Object mechanism : mechanisms) {
                trial |= checkKeytabs(name, mechanism.toString(), settings);
            }
            if (endpoint.isPresent() && mechanisms.contains("OAUTHBEARER")) {
                checkTokens(name, settings);
            }
        }
        if (trial
                && endpoint.map(Quorum::bindAddress)
                        .filter(address ->
                                address.isUnresolved() || !address.getAddress().isLoopbackAddress())
                        .isPresent()) {
            throw new IOException("it " + Trial.REFUSAL);
        }
    }

    /** Returns whether the login is the trial's. */
    private static boolean checkKeytabs(ListenerName name, String mechanism, Map<String, Object> settings)
            throws IOException {
        String key = name.saslMechanismConfigPrefix(mechanism) + SaslConfigs.SASL_JAAS_CONFIG;
        List<AppConfigurationEntry> logins;
        try {
            logins = JaasContext.loadServerContext(name, mechanism, settings).configurationEntries();
        } catch (IllegalArgumentException e) {
            // Kafka's own words about its syntax quote a part of the text, which may be a password's.
            boolean given =
                    settings.get(ListenerName.saslMechanismPrefix(mechanism) + SaslConfigs.SASL_JAAS_CONFIG) != null;
            throw new IOException(
                    given && String.valueOf(e.getMessage()).contains("JAAS config")
                            ? key + " is not of the form MODULE required NAME=\"VALUE\";. Check its quotes "
                                    + "and its semicolon"
                            : e.getMessage() + ". Check " + key);
        }
        boolean trial = false;
        for (AppConfigurationEntry login : logins) {
            if (login.getOptions().get("keyTab") instanceof String keytab
                    && login.getOptions().get("principal") instanceof String principal
                    && !principal.equals("*")) {
                Optional<String> fault = Keytabs.fault(keytab.replaceFirst("^(?i)file:/*/", "/"), principal);
                if (fault.isPresent()) {
                    throw new IOException("in " + key + ", " + fault.get());
                }
                trial |= Trial.owns(principal);
            }
        }
        return trial;
    }

    /** By default Kafka takes any unsigned token, and with a key source any issuer's token for any audience. */
    private static void checkTokens(ListenerName name, Map<String, Object> settings) throws IOException {
        String mechanism = ListenerName.saslMechanismPrefix("OAUTHBEARER");
        String handlerKey = "sasl.server.callback.handler.class";
        Object handler = settings.get(mechanism + handlerKey);
        if (handler == null || handler.equals(OAuthBearerUnsecuredValidatorCallbackHandler.class)) {
            throw new IOException("it would take tokens that nobody has signed. Set " + name.configPrefix() + mechanism
                    + handlerKey + " to " + OAuthBearerValidatorCallbackHandler.class.getName());
        }
        List<String> missing = TOKEN_SETTINGS.stream()
                .filter(key -> Objects.toString(settings.getOrDefault(mechanism + key, settings.get(key)), "")
                        .matches("\\s*|\\[]"))
                .toList();
        if (handler.equals(OAuthBearerValidatorCallbackHandler.class) && !missing.isEmpty()) {
            throw new IOException(
                    "it could not tell its own tokens from foreign ones. Set " + String.join(" and ", missing));
        }
    }

    /** Checks the listeners that are added to a broker from now on. */
    void guard(WatchedConfig broker) {
        broker.dynamicConfig().addBrokerReconfigurable(Release.whenListenersChange(next -> {
            try {
                check(next);
            } catch (StartRefused e) {
                throw new ConfigException(String.valueOf(e.getMessage()));
            }
        }));
    }
}
