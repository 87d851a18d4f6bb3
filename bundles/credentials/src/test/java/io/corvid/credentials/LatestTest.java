package io.corvid.credentials;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class LatestTest {
    private static final Duration AMPLE = Duration.ofMinutes(1);

    private final AtomicInteger surveys = new AtomicInteger();

    @Test
    void thoseWhoAskDuringASurveyShareTheNextOne() {
        Semaphore begun = new Semaphore(0);
        Semaphore mayEnd = new Semaphore(0);
        try (Latest<Integer> latest = new Latest<>("survey", () -> {
            begun.release();
            mayEnd.acquire();
            return surveys.incrementAndGet();
        })) {
            assertThat(latest.renewed(Duration.ZERO)).isEmpty();
            begun.acquireUninterruptibly();
            for (int i = 0; i < 10; i++) {
                latest.renewed(Duration.ZERO);
            }
            mayEnd.release(100);
        }
        assertThat(surveys).hasValue(2);
    }

    @Test
    void aFailureLeavesTheLastResultAndIsToldUntilTheNextSuccess() {
        try (Latest<Integer> latest = new Latest<>("survey", () -> {
            if (surveys.incrementAndGet() == 2) {
                throw new IOException("no answer");
            }
            return surveys.get();
        })) {
            latest.renewed(AMPLE);
            assertThat(latest.renewed(AMPLE).map(Latest.Dated::value)).contains(1);
            assertThat(latest.failure().map(Exception::getMessage)).contains("no answer");
            assertThat(latest.renewed(AMPLE).map(Latest.Dated::value)).contains(3);
            assertThat(latest.failure()).isEmpty();
        }
    }
}
