package io.corvid.broker.engine.cluster;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.corvid.credentials.Sizes;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import kafka.zk.ConfigEntityZNode;
import kafka.zk.KafkaZkClient;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.Tuple2;

/**
 * Changes the cluster-wide settings in ZooKeeper itself. Kafka would lose one of two changes that brokers make at once.
 */
public record ZooKeeperSettings(Supplier<KafkaZkClient> client) implements ClusterSettings.Writer {
    private static final String ENTITY = "brokers/<default>";
    private static final String PATH = "/config/" + ENTITY;

    /** ZooKeeper drops the connection of a client that writes a node of 1 MB. */
    private static final int LARGEST_BYTES = 900 << 10;

    @Override
    public void change(Map<String, @Nullable String> settings) throws IOException {
        try {
            while (!attempt(settings)) {
                LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(MILLISECONDS.toNanos(20)));
            }
            client.get().createConfigChangeNotification(ENTITY);
        } catch (IOException e) {
            throw e;
        } catch (Exception e) { // Scala declares none of ZooKeeper's.
            throw new InterruptedIOException("ZooKeeper did not confirm it: " + e);
        }
    }

    private boolean attempt(Map<String, @Nullable String> changes) throws IOException {
        Tuple2<Option<byte[]>, Object> present = client.get().getDataAndVersion(PATH);
        Properties settings =
                present._1().isDefined() ? ConfigEntityZNode.decode(present._1().get()) : new Properties();
        changes.forEach((key, value) -> settings.compute(key, (unused, old) -> value));
        byte[] next = ConfigEntityZNode.encode(settings);
        if (next.length > LARGEST_BYTES) {
            throw new IOException(
                    "in ZooKeeper mode, the policies and all other cluster-wide settings may together take "
                            + Sizes.of(LARGEST_BYTES));
        }
        if ((int) present._2() < 0) {
            client.get().createRecursive(PATH, ConfigEntityZNode.encode(new Properties()), false);
            return false;
        }
        return (boolean) client.get()
                .conditionalUpdatePath(PATH, next, (int) present._2(), Option.empty())
                ._1();
    }
}
