package io.corvid.broker.engine.cluster;

import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import org.apache.kafka.common.utils.KafkaThread;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Stores this node's {@link Signatures signature} whenever it is due. A node that is alone has nobody to tell. */
public final class Signer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Signer.class);
    private static final Duration LOOK = Duration.ofMillis(200);
    private static final Duration ARRIVAL = Duration.ofSeconds(10);

    private final Members members;
    private final ClusterSettings settings;
    private final Thread thread = KafkaThread.daemon("corvid-signer", this::run);

    private volatile boolean closed;

    public Signer(Members members, ClusterSettings settings) {
        this.members = members;
        this.settings = settings;
    }

    public void start() {
        thread.start();
    }

    private void run() {
        Duration pause = LOOK;
        try {
            while (!closed) {
                try {
                    sign();
                    pause = LOOK;
                } catch (IOException e) {
                    LOG.debug("The cluster has not been told that this node runs Corvid: {}", e.getMessage());
                    pause = pause.toMinutes() > 0 ? pause : pause.multipliedBy(2);
                }
                Thread.sleep(pause.toMillis());
            }
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }

    private void sign() throws IOException {
        String key = Signatures.key(members.self());
        String due = Signatures.own(settings.feed().image(), members.self()).orElse(null);
        if (due != null
                && !due.equals(settings.current().get(key))
                && members.nodes().size() > 1) {
            settings.change(Map.of(key, due));
            settings.await(now -> due.equals(now.get(key)), ARRIVAL);
        }
    }

    @Override
    public void close() {
        closed = true;
        thread.interrupt();
    }
}
