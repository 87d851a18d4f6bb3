package io.corvid.cluster.move;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corvid.api.cluster.Documents;
import io.corvid.api.cluster.Watch;
import io.corvid.cluster.health.Makeup;
import io.corvid.cluster.plan.Move;
import io.corvid.cluster.plan.Plan;
import io.corvid.cluster.state.Stored;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class FormatTest {
    private static final String JOB = """
            1 {"id":"j","cause":"the drain of broker 4","goal":{"draining":[4],"drained":[4]},"marked":[4],\
            "throttle":1024,\
            "stage":"RUNNING","moves":[{"topic":"t","partition":0,"from":[4],"to":[1],"size":9}],"continues":false,\
            "ledger":{"open":true,"throttles":[1024],"rates":{"1":{"leader.replication.throttled.rate":""}},\
            "foreign":{"t":{"leader.replication.throttled.replicas":["0:4"]}}},"failure":""}""";

    private final Map<String, String> stored = new HashMap<>();
    private final Documents documents = new Documents() {
        @Override
        public Optional<String> read(String name) {
            return Optional.ofNullable(stored.get(name));
        }

        @Override
        public void write(String name, String text) {
            stored.put(name, text);
        }

        @Override
        public Watch watch(String name, Runnable listener) {
            throw new UnsupportedOperationException();
        }
    };
    private final Jobs jobs = new Jobs(documents);

    @Test
    void versionOneIsReadAndWritten() throws IOException {
        stored.put("rebalance", JOB);
        stored.put("rebalance-wish", "1 {\"job\":\"j\",\"cancel\":true,\"throttle\":2048}");
        stored.put("node-1", "1 {\"ofAll\":{\"a\":\"b\"},\"ofRole\":{}}");

        Job job = jobs.latest().orElseThrow();
        jobs.update(job, job);

        assertThat(job.moves()).containsExactly(new Move("t", 0, List.of(4), List.of(1), 9));
        assertThat(stored.get("rebalance")).isEqualTo(JOB);
        assertThat(jobs.wishFor(job)).isEqualTo(new Wish("j", true, 2048));
        assertThat(new Stored<>(documents, "node-1", Makeup.class)
                        .read()
                        .orElseThrow()
                        .ofAll())
                .isEqualTo(Map.of("a", "b"));
    }

    @Test
    void aLaterVersionIsRefused() {
        stored.put("rebalance", "2 {}");

        assertThatThrownBy(jobs::latest).hasMessageContaining("later release");
    }

    @Test
    void aCancelledDrainFreesOnlyTheBrokersThatItHadMarked() throws IOException {
        stored.put("rebalance", JOB);
        Job first = jobs.latest().orElseThrow();
        Plan plan = new Plan(first.moves(), List.of(), List.of(), List.of());
        Job again = Job.of("", first.goal(), 1, plan, Optional.of(first.ended(Job.Stage.DONE, "")));

        assertThat(first.ended(Job.Stage.CANCELLED, "").goal().drained()).isEmpty();
        assertThat(again.ended(Job.Stage.CANCELLED, "").goal().drained()).containsExactly(4);
    }
}
