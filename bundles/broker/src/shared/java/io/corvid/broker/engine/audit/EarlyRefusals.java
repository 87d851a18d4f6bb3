package io.corvid.broker.engine.audit;

import static java.util.Objects.requireNonNull;

import io.corvid.broker.engine.tls.Builders;
import io.corvid.credentials.Keytabs;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.security.auth.callback.Callback;
import javax.security.auth.callback.UnsupportedCallbackException;
import javax.security.auth.login.AppConfigurationEntry;
import javax.security.sasl.AuthorizeCallback;
import org.apache.kafka.common.config.internals.BrokerSecurityConfigs;
import org.apache.kafka.common.errors.SaslAuthenticationException;
import org.apache.kafka.common.network.ListenerName;
import org.apache.kafka.common.security.auth.AuthenticateCallbackHandler;
import org.apache.kafka.common.security.authenticator.SaslServerCallbackHandler;
import org.apache.kafka.common.security.kerberos.KerberosName;
import org.apache.kafka.common.security.kerberos.KerberosShortNamer;
import org.apache.kafka.common.security.oauthbearer.OAuthBearerValidatorCallback;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/**
 * Wraps a listener's callback handler, so that two refusals fail the login at once and {@link SaslFailures} hears of
 * them. Kafka counts a refused token only if the client acknowledges the refusal, and lets a Kerberos principal that no
 * rule names log in, only to drop its connection at the first request.
 */
public final class EarlyRefusals implements AuthenticateCallbackHandler {
    private static final String HANDLER = BrokerSecurityConfigs.SASL_SERVER_CALLBACK_HANDLER_CLASS_CONFIG;
    private static final String RULES = BrokerSecurityConfigs.SASL_KERBEROS_PRINCIPAL_TO_LOCAL_RULES_CONFIG;
    private static final String WRAPPED = "corvid.wrapped.callback.handler";

    private @Nullable AuthenticateCallbackHandler wrapped;
    private List<String> rules = List.of();

    /** Returns a listener's settings with this class in place of their own handlers. */
    public static Map<String, Object> wrap(Map<String, Object> settings) {
        Map<String, Object> changed = new HashMap<>(settings);
        wrap(changed, "OAUTHBEARER", null);
        // A stranger's builder may name principals without the rules.
        if (Builders.BY_NAMING.containsValue(settings.getOrDefault(Builders.KEY, Object.class))) {
            wrap(changed, "GSSAPI", SaslServerCallbackHandler.class);
        }
        return changed;
    }

    private static void wrap(Map<String, Object> settings, String mechanism, @Nullable Class<?> kafkasDefault) {
        String prefix = ListenerName.saslMechanismPrefix(mechanism);
        Object handler = settings.get(prefix + HANDLER) instanceof Class<?> chosen ? chosen : kafkasDefault;
        if (handler != null) {
            settings.put(prefix + WRAPPED, handler);
            settings.put(prefix + HANDLER, EarlyRefusals.class);
        }
    }

    @Override
    public void configure(Map<String, ?> settings, String mechanism, List<AppConfigurationEntry> jaas) {
        Class<?> type = (Class<?>) requireNonNull(settings.get(ListenerName.saslMechanismPrefix(mechanism) + WRAPPED));
        wrapped = (AuthenticateCallbackHandler) Utils.newInstance(type);
        wrapped.configure(settings, mechanism, jaas);
        if (settings.get(RULES) instanceof List<?> given) {
            rules = given.stream().map(String::valueOf).toList();
        }
    }

    @Override
    public void handle(Callback[] callbacks) throws IOException, UnsupportedCallbackException {
        requireNonNull(wrapped).handle(callbacks);
        for (Callback callback : callbacks) {
            if (callback instanceof OAuthBearerValidatorCallback verdict && verdict.token() == null) {
                throw new SaslAuthenticationException(refusal(verdict));
            }
            if (callback instanceof AuthorizeCallback kerberos && kerberos.isAuthorized()) {
                requireRule(kerberos.getAuthorizedID());
            }
        }
    }

    /** What Kafka's clients report after they have acknowledged a refusal. */
    private static String refusal(OAuthBearerValidatorCallback verdict) {
        return "{\"status\":\"" + verdict.errorStatus() + "\"" + member("scope", verdict.errorScope())
                + member("openid-configuration", verdict.errorOpenIDConfiguration()) + "}";
    }

    private static String member(String name, @Nullable String value) {
        return value == null ? "" : ", \"" + name + "\":\"" + value + "\"";
    }

    private void requireRule(String principal) {
        try {
            KerberosShortNamer.fromUnparsedRules(Keytabs.defaultRealm(), rules)
                    .shortName(KerberosName.parse(principal));
        } catch (IOException e) {
            throw new SaslAuthenticationException("No rule in " + RULES + " names " + principal, e);
        }
    }

    @Override
    public void close() {
        if (wrapped != null) {
            wrapped.close();
        }
    }
}
