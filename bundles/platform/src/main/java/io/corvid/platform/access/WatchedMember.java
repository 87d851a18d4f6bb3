package io.corvid.platform.access;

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
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A stranger's authorizer, asked on threads of its own, so that a hang costs none of the node's. Once it has hung it
 * gets no more requests, until it answers the one that it hung on in time.
 */
final class WatchedMember extends Member {
    private static final Logger LOG = LoggerFactory.getLogger(WatchedMember.class);

    /** The limit is counted in slices, so that a pause of the whole JVM uses up only one. */
    private static final int SLICES = 10;

    private final Duration limit;
    private final ExecutorService threads;
    private final AtomicBoolean hung = new AtomicBoolean();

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
                if (call.endsInTime()) {
                    return call.decisions;
                }
                if (hung.compareAndSet(false, true)) {
                    LOG.warn("The authorizer {} hangs. Requests wait until it answers or is replaced", name());
                    threads.execute(() -> recover(call.stuckOn()));
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (RejectedExecutionException closed) {
            LOG.debug("{} has left the chain", name());
        }
        throw new UndecidedException("The authorizer " + name() + " does not answer");
    }

    private void recover(AccessRequest request) {
        try {
            for (Call probe = new Call(List.of(request)); !probe.endsInTime(); probe = new Call(List.of(request))) {
                probe.ended.await();
            }
            hung.set(false);
            LOG.info("The authorizer {} answers again", name());
        } catch (InterruptedException | RejectedExecutionException closed) {
            LOG.debug("{} left the chain while it hung", name());
        }
    }

    @Override
    synchronized Health health() {
        return isHung()
                ? Health.failed("It hangs: a decision took over " + limit.toMillis()
                        + " ms. Requests wait until it answers or is replaced.")
                : super.health();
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

        /** The limit is for each decision. A call that misses it is interrupted. */
        boolean endsInTime() throws InterruptedException {
            int seen = 0;
            for (int idleSlices = 0; idleSlices < SLICES; ) {
                if (ended.await(limit.toNanos() / SLICES, NANOSECONDS)) {
                    return answered.get() == requests.size();
                }
                idleSlices = answered.get() == seen ? idleSlices + 1 : 0;
                seen = answered.get();
            }
            synchronized (this) {
                abandoned = true;
                Optional.ofNullable(worker).ifPresent(Thread::interrupt);
            }
            return false;
        }

        AccessRequest stuckOn() {
            return requests.get(Math.min(answered.get(), requests.size() - 1));
        }
    }
}
