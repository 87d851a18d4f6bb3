package io.corvid.broker.net;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.netty.channel.IoHandlerFactory;
import io.netty.channel.SingleThreadIoEventLoop;
import io.netty.util.concurrent.FastThreadLocalThread;
import io.netty.util.concurrent.Future;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One network thread and its connections. Four times a second it reports its traffic and closes what must go. */
final class Loop {
    private static final Logger LOG = LoggerFactory.getLogger(Loop.class);
    private static final int TICK_MILLIS = 250;

    private final Protocol protocol;
    private final Duration idleLimit;
    private final Protocol.Processor processor;
    private final SingleThreadIoEventLoop thread;
    private final Set<Connection> connections = new HashSet<>();
    private Traffic traffic = new Traffic();
    private boolean closed;

    Loop(String name, Transport transport, Protocol protocol, Duration idleLimit) {
        this.protocol = protocol;
        this.idleLimit = idleLimit;
        processor = protocol.newProcessor(this::waitingTasks);
        IoHandlerFactory io = transport.io();
        thread = new SingleThreadIoEventLoop(
                null,
                (ThreadFactory) task -> new FastThreadLocalThread(task, name + "-" + processor.id()),
                executor -> new TimedIo(io.newHandler(executor), waited -> traffic.polled(waited)));
        thread.scheduleWithFixedDelay(this::tick, TICK_MILLIS, TICK_MILLIS, MILLISECONDS);
    }

    private int waitingTasks() {
        return thread == null ? 0 : thread.pendingTasks();
    }

    Protocol.Processor processor() {
        return processor;
    }

    Traffic traffic() {
        return traffic;
    }

    boolean isCurrentThread() {
        return thread.inEventLoop();
    }

    /** Drops the task if the loop has ended: the engine completes waiting requests while it stops. */
    void execute(Runnable task) {
        try {
            thread.execute(task);
        } catch (RejectedExecutionException ended) {
            LOG.trace("The loop has ended", ended);
        }
    }

    /** Unlike {@link #execute}, lets the loop look at its other sockets first. */
    void afterPolling(Runnable task, int delayMillis) {
        thread.schedule(task, delayMillis, MILLISECONDS);
    }

    /** Takes on a connection that belongs to no loop. Callable on any thread. */
    void adopt(Connection connection, Runnable then) {
        Runnable register = () -> {
            connections.add(connection);
            thread.register(connection.channel()).addListener(registration -> {
                if (registration.isSuccess() && !closed) {
                    then.run();
                } else {
                    connection.close();
                }
            });
        };
        try {
            thread.execute(register);
        } catch (RejectedExecutionException ended) {
            connection.abandon();
        }
    }

    /** Lets a connection go on to another loop. */
    void handOver(Connection connection, Runnable then) {
        connection.channel().deregister().addListener(gone -> {
            if (connections.remove(connection)) {
                then.run();
            }
        });
    }

    void forget(Connection connection) {
        connections.remove(connection);
    }

    private void tick() {
        try {
            long now = System.nanoTime();
            if (!idleLimit.isNegative()) {
                connections.stream()
                        .filter(connection ->
                                Duration.ofNanos(now - connection.activeNanos()).compareTo(idleLimit) > 0)
                        .toList()
                        .forEach(Connection::close);
            }
            if (protocol.isOverLimit()) {
                closeLeastActive(now);
            }
            processor.report(traffic);
            traffic = new Traffic();
        } catch (RuntimeException e) {
            // An exception would end the ticks, and with them the idle limit.
            LOG.warn("A network thread's housekeeping failed", e);
        }
    }

    private void closeLeastActive(long now) {
        Iterator<Connection> byAge = connections.stream()
                .sorted(Comparator.comparingLong(connection -> connection.activeNanos() - now))
                .toList()
                .iterator();
        while (byAge.hasNext() && protocol.isOverLimit()) {
            byAge.next().close();
        }
    }

    /** Closes its connections and ends the thread. Once the future is done, the loop enters the engine no more. */
    Future<?> close() {
        execute(() -> {
            closed = true;
            List.copyOf(connections).forEach(Connection::close);
            processor.close();
        });
        return thread.shutdownGracefully(0, 5, SECONDS);
    }
}
