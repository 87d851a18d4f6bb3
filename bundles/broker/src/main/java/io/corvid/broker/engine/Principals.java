package io.corvid.broker.engine;

import io.corvid.broker.engine.tls.Builders;
import java.io.Closeable;
import java.net.InetAddress;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import javax.net.ssl.SSLSession;
import org.apache.kafka.common.config.internals.BrokerSecurityConfigs;
import org.apache.kafka.common.network.ChannelBuilders;
import org.apache.kafka.common.network.ListenerName;
import org.apache.kafka.common.security.auth.AuthenticationContext;
import org.apache.kafka.common.security.auth.KafkaPrincipal;
import org.apache.kafka.common.security.auth.KafkaPrincipalBuilder;
import org.apache.kafka.common.security.auth.PlaintextAuthenticationContext;
import org.apache.kafka.common.security.auth.SslAuthenticationContext;
import org.apache.kafka.common.security.ssl.SslPrincipalMapper;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/** Names a listener's clients with its {@code principal.builder.class}. */
final class Principals {
    /** A client's name, and the builder that must also pack it for the controller. */
    record Identity(KafkaPrincipal principal, KafkaPrincipalBuilder builder) {
        void close() {
            if (builder instanceof Closeable closeable) {
                Utils.closeQuietly(closeable, "principal builder");
            }
        }
    }

    private final ListenerName listener;
    private final Map<String, ?> settings;
    private final SslPrincipalMapper rules;
    private final Executor executor;

    Principals(ListenerName listener, Map<String, ?> settings, Executor strangersThreads) {
        this.listener = listener;
        this.settings = settings;
        rules = SslPrincipalMapper.fromRules(
                (String) settings.get(BrokerSecurityConfigs.SSL_PRINCIPAL_MAPPING_RULES_CONFIG));
        Object builder = settings.get(BrokerSecurityConfigs.PRINCIPAL_BUILDER_CLASS_CONFIG);
        // A stranger's builder may well ask a directory server.
        executor = builder == null || Builders.BY_NAMING.containsValue(builder) ? Runnable::run : strangersThreads;
    }

    /** As in Kafka, each connection has a builder of its own. */
    CompletableFuture<Identity> identify(InetAddress client, @Nullable SSLSession tls) {
        AuthenticationContext context = tls == null
                ? new PlaintextAuthenticationContext(client, listener.value())
                : new SslAuthenticationContext(tls, client, listener.value());
        return CompletableFuture.supplyAsync(
                () -> {
                    KafkaPrincipalBuilder builder = ChannelBuilders.createPrincipalBuilder(settings, null, rules);
                    return new Identity(builder.build(context), builder);
                },
                executor);
    }

    /** Runs a builder's own code where {@link #identify} does. */
    Executor executor() {
        return executor;
    }
}
