package io.corvid.broker.engine;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Base64;
import java.util.Objects;
import java.util.stream.Stream;
import kafka.network.SocketServer;
import kafka.server.BrokerServer;
import kafka.server.ControllerServer;
import kafka.server.SharedServer;
import org.apache.kafka.common.security.token.delegation.TokenInformation;
import org.apache.kafka.metadata.BrokerState;
import org.jspecify.annotations.Nullable;

/** A KRaft node's broker, its controller or both. */
record KraftRoles(
        SharedServer shared,
        @Nullable BrokerServer broker,
        @Nullable ControllerServer controller) {
    /** Kafka would wait five minutes for a quorum that may be gone, as when a whole cluster stops. */
    static final Duration HANDOVER_LIMIT = Duration.ofSeconds(30);

    /** Blocks until they serve, which for a broker needs the quorum. */
    void start(ListenerSecurity listeners, WatchedConfig ofBroker) {
        if (controller != null) {
            controller.startup();
        }
        if (broker != null) {
            listeners.guard(ofBroker);
            broker.startup();
        }
    }

    void abandonStart() {
        if (broker != null && broker.lifecycleManager() != null && isBroker(BrokerState.STARTING)) {
            broker.lifecycleManager().beginShutdown();
        }
    }

    boolean isBroker(BrokerState state) {
        return broker != null && broker.brokerState() == state;
    }

    /** A broker serves on without a quorum, and a controller alone does not. */
    boolean isLeaderless() {
        return broker == null
                && shared.raftManager().client().leaderAndEpoch().leaderId().isEmpty();
    }

    boolean hasShutItselfDown() {
        return broker != null && broker.isShutdown();
    }

    Stream<SocketServer> socketServers() {
        return Stream.of(
                        broker == null ? null : broker.socketServer(),
                        controller == null ? null : controller.socketServer())
                .filter(Objects::nonNull);
    }

    @Nullable
    TokenInformation token(byte[] hmac) {
        return (controller == null ? requireNonNull(broker).tokenCache() : controller.tokenCache())
                .tokenForHmac(Base64.getEncoder().encodeToString(hmac));
    }

    /** Moves leadership away first. */
    void stop() {
        try {
            if (broker != null) {
                broker.shutdown(HANDOVER_LIMIT);
            }
        } finally {
            if (controller != null) {
                controller.shutdown();
            }
        }
    }
}
