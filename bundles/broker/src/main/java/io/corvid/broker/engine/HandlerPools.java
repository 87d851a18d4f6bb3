package io.corvid.broker.engine;

import static java.util.Objects.requireNonNullElse;

import io.corvid.broker.engine.cluster.ControllerLink;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import kafka.network.RequestChannel;
import kafka.server.ApiRequestHandler;
import kafka.server.BrokerServer;
import kafka.server.ControllerApis;
import kafka.server.KafkaApis;
import kafka.server.KafkaRequestHandlerPool;
import kafka.server.KafkaRequestHandlerPoolFactory;
import org.apache.kafka.common.Endpoint;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/**
 * Our way into the engine. Kafka asks for a role's handler pool after it has built the handlers and before any port
 * accepts, and shuts the pool down after leadership has moved and before it stops anything that a request uses.
 */
final class HandlerPools extends KafkaRequestHandlerPoolFactory implements AutoCloseable {
    private final AtomicInteger allThreads = new AtomicInteger();
    private final Supplier<BrokerServer> broker;
    private final NetworkOptions network;
    private final RecordChecks checks;
    private final Runnable whenLoaderRuns;
    private final Supplier<ControllerLink> controller;
    private volatile @Nullable NettyServer netty;

    HandlerPools(
            Supplier<BrokerServer> broker,
            NetworkOptions network,
            RecordChecks checks,
            Runnable whenLoaderRuns,
            Supplier<ControllerLink> controller) {
        this.controller = controller;
        this.broker = broker;
        this.network = network;
        this.checks = checks;
        this.whenLoaderRuns = whenLoaderRuns;
    }

    @Override
    public KafkaRequestHandlerPool createPool(
            int nodeId, RequestChannel queue, ApiRequestHandler apis, Time time, int threads, String role) {
        whenLoaderRuns.run();
        RequestPath path = apis instanceof KafkaApis brokerApis
                ? new RequestPath(queue, checks, brokerApis, broker.get(), controller.get())
                : new RequestPath(queue, checks, (ControllerApis) apis);
        NettyServer own = apis instanceof KafkaApis && network.netty()
                ? new NettyServer(broker.get(), path, checks.oversight().usage(), network.nativeCode())
                : null;
        if (own != null) {
            netty = own;
            try {
                own.takeListeners();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return new KafkaRequestHandlerPool(
                allThreads, "RequestHandlerAvgIdlePercent", nodeId, queue, path, time, threads, role) {
            @Override
            public synchronized void shutdown() {
                if (own != null) {
                    own.closeListeners();
                }
                super.shutdown();
                path.close();
            }

            @Override
            public String loggerName() {
                return KafkaRequestHandlerPool.class.getName();
            }
        };
    }

    void openListeners() throws IOException {
        NettyServer server = netty;
        if (server != null) {
            server.open();
        }
    }

    /** A listener's address, and what serves it. */
    String describe(Endpoint listener) {
        return Optional.ofNullable(netty)
                .flatMap(server -> server.describe(listener))
                .orElseGet(() -> listener.listener() + "://"
                        + Utils.formatAddress(requireNonNullElse(listener.host(), ""), listener.port()) + " (kafka)");
    }

    /** Call after the engine has stopped, since it completes waiting requests while it stops. */
    @Override
    public void close() {
        NettyServer server = netty;
        if (server != null) {
            server.close();
        }
    }
}
