package io.corvid.broker.net;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class FrameBudgetTest {
    private static final int HUGE = FrameBudget.LARGEST_EVERYDAY_FRAME + 1;

    private final AtomicLong clock = new AtomicLong();
    private final FrameBudget budget = new FrameBudget(100, clock::get);
    private final List<String> evicted = new ArrayList<>();

    private FrameBudget.Claim holding(String name, int frameSize, int bytes) {
        FrameBudget.Claim claim = budget.claim(frameSize, () -> evicted.add(name));
        assertThat(claim.take(bytes)).isTrue();
        return claim;
    }

    private void stall() {
        clock.addAndGet(FrameBudget.STALL.toNanos() + 1);
    }

    @Test
    void oneFrameOfEachClassMayOverdrawUntilItIsReleased() {
        holding("filler", HUGE, 100);
        holding("huge", HUGE, 50);
        FrameBudget.Claim everyday = holding("everyday", 1, 50);
        FrameBudget.Claim next = budget.claim(1, () -> {});
        assertThat(budget.claim(HUGE, () -> {}).take(1)).isFalse();
        assertThat(next.take(1)).isFalse();

        everyday.release();

        assertThat(next.take(1)).isTrue();
    }

    @Test
    void onlyStalledFramesAreEvictedAndOnlyAsManyAsNeeded() {
        holding("whole", 1, 25).finish();
        FrameBudget.Claim moving = holding("moving", 1, 25);
        FrameBudget.Claim first = holding("first", 1, 25);
        holding("second", 1, 25);
        stall();
        moving.progressed();

        holding("honest", 1, 20);

        assertThat(evicted).containsExactly("first");
        assertThat(first.take(1)).isFalse();
        first.release();
        assertThat(budget.held()).isEqualTo(95);
    }

    @Test
    void aFrameThatWaitsForTheBudgetHasNotStalled() {
        FrameBudget.Claim waiting = holding("waiting", 1, 100);
        holding("overdrawn", 1, 10).finish();
        assertThat(waiting.take(10)).isFalse();
        stall();

        assertThat(budget.claim(1, () -> {}).take(10)).isFalse();
        assertThat(evicted).isEmpty();
    }

    @Property(seed = "1", tries = 200)
    void framesThatKeepComingAllFinishWithinTheBound(
            @ForAll @Size(min = 1, max = 30) List<@IntRange(min = 1, max = 150) Integer> sizes) {
        FrameBudget shared = new FrameBudget(100, () -> 0);
        Map<FrameBudget.Claim, Integer> lacking = new LinkedHashMap<>();
        sizes.forEach(size -> lacking.put(shared.claim(size, () -> {}), size));

        for (int turn = 0; turn < 1000 && !lacking.isEmpty(); turn++) {
            lacking.replaceAll((claim, left) -> claim.take(Math.min(left, 10)) ? left - Math.min(left, 10) : left);
            assertThat(shared.held()).isLessThanOrEqualTo(100 + Collections.max(sizes));
            lacking.forEach((claim, left) -> {
                if (left == 0) {
                    claim.release();
                }
            });
            lacking.values().removeIf(left -> left == 0);
        }

        assertThat(lacking).isEmpty();
        assertThat(shared.held()).isZero();
    }
}
