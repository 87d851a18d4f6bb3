package io.corvid.broker.engine;

import static java.util.Objects.requireNonNullElse;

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

/**
 * Our way into the engine. Kafka asks for a role's handler pool after it has built the handlers and before any port
 * accepts, and shuts the pool down after leadership has moved and before it stops anything that a request uses.
 */
final class HandlerPools extends KafkaRequestHandlerPoolFactory {
    private final AtomicInteger allThreads = new AtomicInteger();
    private final Supplier<BrokerServer> broker;
    private final RequestObserver observer;

    HandlerPools(Supplier<BrokerServer> broker, RequestObserver observer) {
        this.broker = broker;
        this.observer = observer;
    }

    @Override
    public KafkaRequestHandlerPool createPool(
            int nodeId, RequestChannel queue, ApiRequestHandler apis, Time time, int threads, String role) {
        RequestPath path = apis instanceof KafkaApis brokerApis
                ? new RequestPath(queue, observer, brokerApis, broker.get())
                : new RequestPath(queue, observer, (ControllerApis) apis);
        return new KafkaRequestHandlerPool(
                allThreads, "RequestHandlerAvgIdlePercent", nodeId, queue, path, time, threads, role) {
            @Override
            public synchronized void shutdown() {
                super.shutdown();
                path.close();
            }

            @Override
            public String loggerName() {
                return KafkaRequestHandlerPool.class.getName();
            }
        };
    }

    String describe(Endpoint listener) {
        return listener.listener() + "://"
                + Utils.formatAddress(requireNonNullElse(listener.host(), ""), listener.port());
    }
}
