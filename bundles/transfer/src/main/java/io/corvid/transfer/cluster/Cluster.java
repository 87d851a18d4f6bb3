package io.corvid.transfer.cluster;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.stream.Collectors.toMap;

import io.corvid.api.cluster.ClusterAccess;
import io.corvid.credentials.Causes;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;

/** A cluster that topics are moved from or to. Failures are told in the user's terms. It is thread-safe. */
public final class Cluster implements AutoCloseable {
    /** For any one question. */
    public static final Duration LIMIT = Duration.ofSeconds(20);

    private static final Duration FIRST_ANSWER = Duration.ofSeconds(5);

    /**
     * Who asks, in the words of a message.
     *
     * @param name such as "the mirror"
     * @param loginSettings what to check when a login fails
     * @param page the page of the manual that lists the rights that it needs
     */
    public record Caller(String name, String loginSettings, String page) {}

    /** Hands a factory the settings of a connection, in a map of its own, and runs it as Kafka's clients need. */
    public interface Clients {
        <T> T make(Function<Map<String, Object>, T> factory) throws IOException;
    }

    private final String alias;
    private final Caller caller;
    private final Clients clients;
    private final Function<Map<String, Object>, Admin> admins;
    private volatile String servers = "";
    private @Nullable Admin admin;
    private boolean closed;

    public Cluster(String alias, Caller caller, Clients clients, Function<Map<String, Object>, Admin> admins) {
        this.alias = alias;
        this.caller = caller;
        this.clients = clients;
        this.admins = admins;
    }

    /**
     * The node's own cluster, whose clients act as the node, are named {@code corvid-CLIENT-…} and get the settings.
     */
    public static Cluster ofNode(ClusterAccess access, String client, String page, Map<String, ?> tuning) {
        Clients clients = new Clients() {
            @Override
            public <T> T make(Function<Map<String, Object>, T> factory) throws IOException {
                return access.connect(connection -> {
                    Map<String, Object> settings = new HashMap<>(connection);
                    settings.put("client.id", "corvid-" + client + "-" + UUID.randomUUID());
                    settings.put("enable.metrics.push", false);
                    settings.putAll(tuning);
                    return factory.apply(settings);
                });
            }
        };
        return new Cluster("the cluster", new Caller("the " + client, "corvid.client.*", page), clients, Admin::create);
    }

    public String alias() {
        return alias;
    }

    public Caller caller() {
        return caller;
    }

    /** It fails sooner than other questions, so ask it first. */
    public String id() throws IOException {
        DescribeClusterOptions quickly = new DescribeClusterOptions().timeoutMs((int) FIRST_ANSWER.toMillis());
        return ask("connect", client -> client.describeCluster(quickly).clusterId());
    }

    /** {@code action} completes "does not let the caller". */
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

    /** Throws the first failure, unless its topic is gone or it is of one of these kinds. */
    public <K, T> void demandEach(
            String action, Function<Admin, Map<K, ? extends Future<T>>> call, Class<?>... harmless) throws IOException {
        for (Answer<T> answer : answers(action, call).values()) {
            ClusterException failure = answer.failure();
            if (failure != null
                    && !failure.is(UnknownTopicOrPartitionException.class)
                    && Stream.of(harmless).noneMatch(failure::is)) {
                throw failure;
            }
        }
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
        String who = caller.name();
        ClusterException plain = new ClusterException(
                alias + " did not let " + who + " " + action + ": " + Causes.of(failure), failure, false);
        if (plain.is(TimeoutException.class) || plain.is(org.apache.kafka.common.errors.TimeoutException.class)) {
            return new ClusterException(
                    alias + " does not answer at " + servers + ", so " + who + " cannot " + action, failure, true);
        }
        if (plain.is(AuthenticationException.class)) {
            return new ClusterException(
                    who + " cannot log in to " + alias + ": " + Causes.of(failure) + ". Check the settings "
                            + caller.loginSettings(),
                    failure,
                    true);
        }
        if (plain.is(AuthorizationException.class)) {
            return new ClusterException(
                    alias + " denies " + who + " the right to " + action + ". See " + caller.page()
                            + " for what it needs",
                    failure,
                    false);
        }
        return new ClusterException(plain.getMessage(), failure, plain.is(RetriableException.class));
    }

    /** Makes another kind of client from the connection's settings. */
    public <T> T connect(Function<Map<String, Object>, T> factory) throws IOException {
        try {
            return clients.make(settings -> {
                servers = String.valueOf(settings.get("bootstrap.servers"));
                return factory.apply(settings);
            });
        } catch (KafkaException e) {
            throw new ClusterException(
                    caller.name() + " cannot be a client of " + alias + " at " + servers + ": " + Causes.of(e),
                    e,
                    true);
        }
    }

    /** It is made late, since the name of a cluster that is gone may not resolve. */
    private synchronized Admin admin() throws IOException {
        if (closed) {
            throw new InterruptedIOException(caller.name() + " has stopped");
        }
        if (admin == null) {
            admin = connect(admins);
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
