package io.corvid.audit;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.api.audit.Act;
import io.corvid.api.audit.AuditLog;
import io.corvid.api.audit.Outcome;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class SummariserTest {
    private static final Instant START = Instant.parse("2027-01-01T00:00:00Z");

    private static Act denial(String principal, String topic) {
        return Act.of("access.denied", topic)
                .by(principal, "10.0.0.1")
                .ended(Outcome.DENIED, "TOPIC_AUTHORIZATION_FAILED");
    }

    private static long total(List<Act> summaries) {
        return summaries.stream()
                .mapToLong(act -> (Long) act.data().get("count"))
                .sum();
    }

    @Test
    void aHundredThousandRepeatsAreAHandfulOfEventsWithTheirSpans() {
        Summariser summariser = new Summariser(10, 100, 1000);
        List<Act> events = new ArrayList<>();
        for (int millis = 0; millis < 100_000; millis++) {
            Instant now = START.plusMillis(millis);
            summariser.add(denial("User:eve", "payroll"), now);
            events.addAll(millis % 250 == 0 ? summariser.due(now, now, Long.MAX_VALUE) : List.of());
        }
        events.addAll(summariser.due(START, Instant.MAX, Long.MAX_VALUE));

        assertThat(events).hasSize(6);
        assertThat(total(events)).isEqualTo(100_000);
        assertThat(events.get(0).data()).containsEntry("count", 1L);
        assertThat(events.get(1).data())
                .containsEntry("first", "2027-01-01T00:00:00.001Z")
                .containsEntry("last", "2027-01-01T00:00:05Z");
    }

    @Property(seed = "1", tries = 100)
    void aFloodOfAnyShapeIsBoundedAndLosesNoCount(@ForAll long seed) {
        Random random = new Random(seed);
        int principals = 1 + random.nextInt(500);
        Summariser summariser = new Summariser(5, 20, 1000);

        IntStream.range(0, 2000)
                .forEach(i -> summariser.add(
                        denial("User:" + random.nextInt(principals), "t" + random.nextInt(1000)), START));

        List<Act> events = summariser.due(START, START, Long.MAX_VALUE);
        assertThat(events).hasSizeLessThanOrEqualTo(21);
        assertThat(total(events)).isEqualTo(2000);
    }

    @Test
    void oneCallersFloodDoesNotHideAnothersFirstDenial() {
        Summariser summariser = new Summariser(5, 20, 1000);
        IntStream.range(0, 2000).forEach(i -> summariser.add(denial("User:eve", "t" + i), START));

        summariser.add(denial("User:bob", "payroll"), START);

        assertThat(summariser.due(START, START, Long.MAX_VALUE))
                .map(Act::subject)
                .hasSize(7)
                .contains("payroll", "*");
    }

    @Test
    void aHugeActIsCutAndTheLatestDetailDoesNotTellActsApart() {
        Summariser summariser = new Summariser(5, 20, 1000);
        summariser.add(denial("User:eve", "x".repeat(30_000)), START);
        summariser.add(denial("User:bob", "g").with(AuditLog.LATEST, 1), START);
        summariser.add(denial("User:bob", "g").with(AuditLog.LATEST, 2), START);

        List<Act> events = summariser.due(START, START, Long.MAX_VALUE);

        assertThat(events.get(0).subject()).isEqualTo("x".repeat(400) + "…");
        assertThat(events.get(1).data()).containsEntry("count", 2L).containsEntry(AuditLog.LATEST, 2);
    }

    @Test
    void aFloodThatLastsAllDayWritesLittleAndHidesNobodyElse() {
        Summariser summariser = new Summariser(100, 1000, 10_000);
        List<Act> events = new ArrayList<>();
        Instant now = START;
        for (int second = 0; second < 86_400; second++) {
            now = START.plusSeconds(second);
            for (int i = 0; i < 10; i++) {
                summariser.add(denial("User:eve", second + "-" + i), now);
            }
            events.addAll(summariser.due(now, now, Long.MAX_VALUE));
        }
        summariser.add(denial("User:bob", "payroll"), now);
        events.addAll(summariser.due(now, Instant.MAX, Long.MAX_VALUE));

        assertThat(events).hasSizeLessThan(21_000).map(Act::subject).contains("payroll");
        assertThat(total(events)).isEqualTo(864_001);
    }
}
