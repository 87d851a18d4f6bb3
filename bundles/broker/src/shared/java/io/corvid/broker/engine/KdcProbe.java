package io.corvid.broker.engine;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.security.auth.kerberos.KerberosTicket;
import javax.security.auth.login.LoginContext;
import javax.security.auth.login.LoginException;
import kafka.server.KafkaConfig;
import org.apache.kafka.common.config.SaslConfigs;
import org.apache.kafka.common.network.ListenerName;
import org.apache.kafka.common.security.JaasContext;
import org.apache.kafka.common.security.auth.SecurityProtocol;
import org.apache.kafka.common.security.authenticator.AbstractLogin;

/** Logs in once with a listener's keytab, to say what the KDC thinks of it and of this machine's clock. */
final class KdcProbe {
    private static final String KERBEROS = "GSSAPI";

    /** What Kerberos allows by default. */
    private static final Duration GREATEST_SKEW = Duration.ofMinutes(5);

    private KdcProbe() {}

    static void check(KafkaConfig config, ListenerName name) throws StartRefused {
        Map<String, Object> settings = config.valuesWithPrefixOverride(name.configPrefix());
        if (Release.protocol(config, name) == SecurityProtocol.SSL
                || !((List<?>) requireNonNull(settings.get("sasl.enabled.mechanisms"))).contains(KERBEROS)) {
            return;
        }
        JaasContext jaas = JaasContext.loadServerContext(name, KERBEROS, settings);
        Map<String, ?> options = jaas.configurationEntries().get(0).getOptions();
        boolean asksKdc = jaas.configurationEntries().size() == 1
                && options.containsKey("keyTab")
                && !"true".equals(options.get("useTicketCache"));
        Optional<String> fault = asksKdc ? fault(jaas) : Optional.empty();
        if (fault.isPresent()) {
            throw new StartRefused(
                    "The listener " + name.value() + " cannot log in as " + name.saslMechanismConfigPrefix(KERBEROS)
                            + SaslConfigs.SASL_JAAS_CONFIG + " says: " + fault.get() + ".");
        }
    }

    private static Optional<String> fault(JaasContext jaas) {
        String skewed = "this machine's clock is too far off the KDC's";
        try {
            LoginContext login = new LoginContext(
                    jaas.name(), null, new AbstractLogin.DefaultLoginCallbackHandler(), jaas.configuration());
            login.login();
            // A KDC that asks for no proof of the key does not look at the time, but every peer will.
            Optional<Duration> skew = login.getSubject().getPrivateCredentials(KerberosTicket.class).stream()
                    .map(ticket -> Duration.between(ticket.getAuthTime().toInstant(), Instant.now())
                            .abs())
                    .filter(difference -> difference.compareTo(GREATEST_SKEW) > 0)
                    .findFirst();
            login.logout();
            return skew.map(difference -> skewed + ", by " + difference.toMinutes() + " minutes. Set both right");
        } catch (LoginException e) {
            String reason = String.valueOf(e.getMessage()).strip();
            if (reason.contains("Clock skew")) {
                return Optional.of(skewed + ". Set both right");
            }
            return Optional.of(
                    reason.matches("(?s).*(Pre-authentication information|Checksum failed).*")
                            ? "the keytab's key is outdated, or " + skewed
                            : reason + ". Check the keytab, krb5.conf and the KDC");
        }
    }
}
