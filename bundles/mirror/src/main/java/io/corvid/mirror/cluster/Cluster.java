package io.corvid.mirror.cluster;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.stream.Collectors.toMap;

import io.corvid.connect.runtime.Causes;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.connect.runtime.isolation.LoaderSwap;
import org.apache.kafka.connect.runtime.isolation.Plugins;
import org.jspecify.annotations.Nullable;

/** One end of a flow, reached with the file's credentials. Failures are told in the user's terms. It is thread-safe. */
public final class Cluster implements AutoCloseable {
    /** For any one question. */
    public static final Duration LIMIT = Duration.ofSeconds(20);

    private static final Duration FIRST_ANSWER = Duration.ofSeconds(5);

    private final String alias;
    private final Plugins plugins;
    private final Supplier<Admin> admins;
    private final Map<String, Object> connection;
    private @Nullable Admin admin;
    private boolean closed;

    public Cluster(String alias, Plugins plugins, Supplier<Admin> admins, Map<String, Object> connection) {
        this.alias = alias;
        this.plugins = plugins;
        this.admins = admins;
        this.connection = connection;
    }

    public String alias() {
        return alias;
    }

    /** It fails sooner than other questions, so ask it first. */
    public String id() throws IOException {
        DescribeClusterOptions quickly = new DescribeClusterOptions().timeoutMs((int) FIRST_ANSWER.toMillis());
        return ask("connect", client -> client.describeCluster(quickly).clusterId());
    }

    /** {@code action} completes "does not let the mirror". */
    public <T> T ask(String action, Function<Admin, ? extends Future<T>> call) throws IOException {
        return await(action, call.apply(admin()), System.nanoTime() + LIMIT.toNanos());
    }

    /** The answer for each item that has one. */
    public <K, T> Map<K, T> askEach(String action, Function<Admin, Map<K, ? extends Future<T>>> call)
            throws IOException {
        return answers(action, call).entrySet().stream()
                .flatMap(each -> each.getValue().value().map(value -> Map.entry(each.getKey(), value)).stream())
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    public <K, T> Map<K, Answer<T>> answers(String action, Function<Admin, Map<K, ? extends Future<T>>> call)
            throws IOException {
        long deadline = System.nanoTime() + LIMIT.toNanos();
        Map<K, Answer<T>> answers = new HashMap<>();
        for (Map.Entry<K, ? extends Future<T>> each : call.apply(admin()).entrySet()) {
            try {
                answers.put(each.getKey(), new Answer<>(await(action, each.getValue(), deadline), null));
            } catch (ClusterException e) {
                answers.put(each.getKey(), new Answer<>(null, e));
            }
        }
        return answers;
    }

    public <T> T await(String action, Future<T> answer, long deadlineNanos) throws IOException {
        try {
            return answer.get(Math.max(0, deadlineNanos - System.nanoTime()), NANOSECONDS);
        } catch (ExecutionException | TimeoutException e) {
            throw explain(action, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("it was interrupted");
        }
    }

    public ClusterException explain(String action, Throwable failure) {
        ClusterException plain = new ClusterException(
                alias + " did not let the mirror " + action + ": " + Causes.of(failure), failure, false);
        if (plain.is(TimeoutException.class) || plain.is(org.apache.kafka.common.errors.TimeoutException.class)) {
            return new ClusterException(
                    alias + " does not answer at " + servers() + ", so the mirror cannot " + action, failure, true);
        }
        if (plain.is(AuthenticationException.class)) {
            return new ClusterException(
                    "the mirror cannot log in to " + alias + ": " + Causes.of(failure) + ". Check the settings " + alias
                            + ".ssl.* and " + alias + ".sasl.*",
                    failure,
                    true);
        }
        if (plain.is(AuthorizationException.class)) {
            return new ClusterException(
                    alias + " denies the mirror the right to " + action + ". See docs/mirror.md for what it needs",
                    failure,
                    false);
        }
        return new ClusterException(plain.getMessage(), failure, plain.is(RetriableException.class));
    }

    private String servers() {
        return String.valueOf(connection.get("bootstrap.servers"));
    }

    /** Makes another kind of client from the connection's settings. */
    public <T> T connect(Function<Map<String, Object>, T> factory) throws IOException {
        try (LoaderSwap swap = plugins.withClassLoader(plugins.delegatingLoader())) {
            return factory.apply(new HashMap<>(connection));
        } catch (KafkaException e) {
            throw new ClusterException(
                    "the mirror cannot be a client of " + alias + " at " + servers() + ": " + Causes.of(e), e, true);
        }
    }

    /** It is made late, since the name of a cluster that is gone may not resolve. */
    private synchronized Admin admin() throws IOException {
        if (closed) {
            throw new InterruptedIOException("the mirror has stopped");
        }
        if (admin == null) {
            admin = connect(unused -> admins.get());
        }
        return admin;
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (admin != null) {
            admin.close(Duration.ZERO);
        }
    }
}
