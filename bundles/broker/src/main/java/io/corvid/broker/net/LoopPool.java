package io.corvid.broker.net;

import io.netty.util.concurrent.Future;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Event loops that take connections in turn. Each is made when it is first needed. It is thread-safe. */
final class LoopPool {
    private final Supplier<Loop> newLoop;
    private final List<Loop> loops = new ArrayList<>();
    private int size;
    private int turn;

    LoopPool(Supplier<Loop> newLoop, int size) {
        this.newLoop = newLoop;
        this.size = size;
    }

    /** Makes every loop now, so that their metrics exist before the first client does. */
    synchronized void fill() {
        while (loops.size() < size) {
            loops.add(newLoop.get());
        }
    }

    /** Nothing once the pool has been resized to none. */
    synchronized Optional<Loop> next() {
        if (loops.size() < size) {
            turn = loops.size();
            loops.add(newLoop.get());
        } else if (size > 0) {
            turn = (turn + 1) % size;
        }
        return size == 0 ? Optional.empty() : Optional.of(loops.get(turn));
    }

    /** Returns when surplus loops have ended. Their connections are closed, as Kafka's are. */
    void resize(int newSize) {
        List<Future<?>> ends = new ArrayList<>();
        synchronized (this) {
            size = newSize;
            while (loops.size() > size) {
                ends.add(loops.remove(loops.size() - 1).close());
            }
        }
        ends.forEach(Future::awaitUninterruptibly);
    }
}
