package io.corvid.platform.access;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.corvid.api.access.AccessRequest;
import io.corvid.api.access.Authorizer;
import io.corvid.api.access.Decision;
import io.corvid.api.access.UndecidedException;
import io.corvid.api.health.Health;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A stranger's authorizer, asked on threads of its own, so that a hang costs none of the node's. Once it has hung it
 * gets no more requests, until it answers a repeated one in time.
 */
final class WatchedMember extends Member {
    private static final Logger LOG = LoggerFactory.getLogger(WatchedMember.class);

    /** The limit is counted in slices, so that a pause of the whole JVM uses up only one. */
    private static final int SLICES = 10;

    /** How many times the limit of one decision all those of a call may take. */
    private static final int LIMITS_PER_CALL = 5;

    private static final int MOST_STUCK_PROBES = 8;

    private enum End {
        ANSWERED,
        STUCK,
        TOO_SLOW
    }

    private final Duration limit;
    private final ExecutorService threads;
    private final AtomicBoolean hung = new AtomicBoolean();
    private final AtomicLong slowCalls = new AtomicLong();
    private volatile @Nullable AccessRequest lastAnswered;

    WatchedMember(String name, Authorizer authorizer, Duration limit) {
        super(name, authorizer);
        this.limit = limit;
        ClassLoader loader = authorizer.getClass().getClassLoader();
        threads = Executors.newCachedThreadPool(task -> {
            Thread thread = new Thread(null, task, "corvid-authorizer-" + name, 0, false);
            thread.setContextClassLoader(loader);
            thread.setDaemon(true);
            return thread;
        });
    }

    @Override
    boolean mayBlock() {
        return true;
    }

    @Override
    boolean isHung() {
        return hung.get();
    }

    /** A denial's rule is always wanted, and putting it into words is the stranger's code too. */
    @Override
    Decision checked(Decision decision) {
        return decision.verdict() == Decision.Verdict.DENY ? Decision.deny(String.valueOf(decision.rule())) : decision;
    }

    @Override
    List<Decision> ask(List<AccessRequest> requests) throws UndecidedException {
        try {
            if (!isHung()) {
                Call call = new Call(requests);
                End end = call.await();
                // Closing interrupts it, and what it then throws is no decision.
                if (end == End.ANSWERED && !threads.isShutdown()) {
                    lastAnswered = requests.isEmpty() ? lastAnswered : requests.get(0);
                    return call.decisions;
                }
                if (end == End.TOO_SLOW) {
                    slowCalls.incrementAndGet();
                } else if (end == End.STUCK && hung.compareAndSet(false, true)) {
                    LOG.warn("The authorizer {} hangs. Requests wait until it answers or is replaced", name());
                    threads.execute(() -> recover(call));
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (RejectedExecutionException closed) {
            LOG.debug("{} has left the chain", name());
        }
        throw new UndecidedException("The authorizer " + name() + " does not answer");
    }

    /** Once the stuck call has come back, an ordinary request is proof enough: it may be slow on that one alone. */
    private void recover(Call stuck) {
        List<Call> running = new ArrayList<>();
        try {
            while (true) {
                AccessRequest ordinary = stuck.hasEnded() ? lastAnswered : null;
                if (running.size() < MOST_STUCK_PROBES) {
                    Call probe = new Call(List.of(requireNonNullElse(ordinary, stuck.stuckOn())));
                    if (probe.await() == End.ANSWERED) {
                        break;
                    }
                    running.add(probe);
                }
                NANOSECONDS.sleep(limit.toNanos() / SLICES);
                running.removeIf(Call::hasEnded);
            }
            hung.set(false);
            LOG.info("The authorizer {} answers again", name());
        } catch (InterruptedException | RejectedExecutionException closed) {
            LOG.debug("{} left the chain while it hung", name());
        }
    }

    @Override
    synchronized Health health() {
        if (isHung()) {
            return Health.failed("It hangs: a decision took over " + limit.toMillis()
                    + " ms. Requests wait until it answers or is replaced.");
        }
        return slowCalls.get() == 0
                ? super.health()
                : Health.degraded("Requests dropped because its decisions took over "
                        + LIMITS_PER_CALL * limit.toMillis() + " ms together: " + slowCalls.get() + ".");
    }

    @Override
    void close() {
        threads.shutdownNow();
    }

    private final class Call {
        private final List<AccessRequest> requests;
        private final List<Decision> decisions = new ArrayList<>();
        private final AtomicInteger answered = new AtomicInteger();
        private final CountDownLatch ended = new CountDownLatch(1);
        private volatile @Nullable Thread worker;
        private volatile boolean abandoned;
        private volatile int stuckAt;

        Call(List<AccessRequest> requests) {
            this.requests = requests;
            threads.execute(this::run);
        }

        private void run() {
            worker = Thread.currentThread();
            try {
                for (int i = 0; i < requests.size() && !abandoned; i++) {
                    decisions.add(decide(requests.get(i)));
                    answered.incrementAndGet();
                }
            } finally {
                synchronized (this) {
                    worker = null;
                }
                ended.countDown();
            }
        }

        /** A call that does not end in time is interrupted. */
        End await() throws InterruptedException {
            int seen = 0;
            int idleSlices = 0;
            for (int slices = 0; idleSlices < SLICES && slices < LIMITS_PER_CALL * SLICES; slices++) {
                if (ended.await(limit.toNanos() / SLICES, NANOSECONDS)) {
                    return answered.get() == requests.size() ? End.ANSWERED : End.STUCK;
                }
                idleSlices = answered.get() == seen ? idleSlices + 1 : 0;
                seen = answered.get();
            }
            synchronized (this) {
                abandoned = true;
                stuckAt = seen;
                Optional.ofNullable(worker).ifPresent(Thread::interrupt);
            }
            return idleSlices == SLICES ? End.STUCK : End.TOO_SLOW;
        }

        boolean hasEnded() {
            return ended.getCount() == 0;
        }

        AccessRequest stuckOn() {
            return requests.get(Math.min(stuckAt, requests.size() - 1));
        }
    }
}
