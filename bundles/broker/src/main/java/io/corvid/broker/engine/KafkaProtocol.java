package io.corvid.broker.engine;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.yammer.metrics.core.Meter;
import io.corvid.broker.net.Protocol;
import io.corvid.broker.net.Session;
import io.corvid.broker.net.Traffic;
import io.netty.buffer.ByteBufAllocator;
import io.netty.handler.ssl.SslHandler;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntSupplier;
import kafka.network.ConnectionQuotas;
import kafka.network.Processor;
import org.apache.kafka.network.ConnectionThrottledException;
import org.apache.kafka.network.TooManyConnectionsException;
import org.apache.kafka.server.metrics.KafkaMetricsGroup;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Serves Kafka's protocol on one Netty listener, subject to Kafka's own connection quotas. */
final class KafkaProtocol implements Protocol {
    private static final Logger LOG = LoggerFactory.getLogger("kafka.network.Acceptor");

    private final ListenerContext listener;
    private final @Nullable ListenerTls tls;
    private final Queue<Integer> vacantIds;
    private final ConnectionQuotas quotas;
    private final Meter blocked;

    /** {@code vacantIds} are those of the network threads that Kafka had made for this listener. */
    KafkaProtocol(ListenerContext listener, @Nullable ListenerTls tls, List<Integer> vacantIds) {
        this.listener = listener;
        this.tls = tls;
        this.vacantIds = new ConcurrentLinkedQueue<>(vacantIds);
        quotas = listener.kafkaSockets().connectionQuotas();
        blocked = new KafkaMetricsGroup("kafka.network", "Acceptor")
                .newMeter(
                        "AcceptorBlockedPercent",
                        "blocked time",
                        NANOSECONDS,
                        Map.of("listener", listener.name().value()));
    }

    @Override
    public Optional<Duration> refusal(InetAddress client) {
        try {
            quotas.inc(listener.name(), client, blocked);
            return Optional.empty();
        } catch (TooManyConnectionsException e) {
            LOG.info(
                    "Rejected connection from {}, address already has the configured maximum of {} connections.",
                    e.ip,
                    e.count);
            left(client); // It was counted all the same.
            return Optional.of(Duration.ZERO);
        } catch (ConnectionThrottledException e) {
            return Optional.of(Duration.ofMillis(e.throttleTimeMs));
        } catch (NoSuchElementException listenerRemoved) {
            return Optional.of(Duration.ZERO);
        }
    }

    @Override
    public void left(InetAddress client) {
        quotas.dec(listener.name(), client);
    }

    @Override
    public boolean isOverLimit() {
        return quotas.maxConnectionsExceeded(listener.name());
    }

    @Override
    public Optional<SslHandler> newTls(ByteBufAllocator memory, InetSocketAddress client) {
        return Optional.ofNullable(tls).map(secured -> secured.newHandler(memory, client));
    }

    @Override
    public Processor newProcessor(IntSupplier waitingReplies) {
        int id = Objects.requireNonNullElseGet(vacantIds.poll(), listener.kafkaSockets()::nextProcessorId);
        return new KafkaProcessor(
                id, new ProcessorMetrics(listener.kafkaSockets().metrics(), listener.name(), id, waitingReplies));
    }

    private final class KafkaProcessor implements Processor {
        private final int id;
        private final ProcessorMetrics metrics;
        private final AtomicInteger opened = new AtomicInteger();

        KafkaProcessor(int id, ProcessorMetrics metrics) {
            this.id = id;
            this.metrics = metrics;
        }

        @Override
        public int id() {
            return id;
        }

        @Override
        public Session open(InetSocketAddress local, InetSocketAddress client) {
            int index = opened.getAndIncrement() & Integer.MAX_VALUE;
            return new KafkaSession(
                    text(local) + "-" + text(client) + "-" + id + "-" + index, client, listener, metrics);
        }

        private static String text(InetSocketAddress address) {
            return address.getAddress().getHostAddress() + ":" + address.getPort();
        }

        @Override
        public void report(Traffic traffic) {
            metrics.report(traffic);
        }

        @Override
        public void close() {
            metrics.close();
        }
    }
}
