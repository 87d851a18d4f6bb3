package io.corvid.registry.policy;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.api.policy.ProducedRecord;
import io.corvid.api.policy.RecordPolicy;
import io.corvid.api.policy.Verdict;
import io.corvid.registry.model.Subject;
import io.corvid.registry.store.Freshness;
import io.corvid.registry.store.MemoryTopic;
import java.util.HexFormat;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SchemaPolicyTest {
    private static final String R =
            "{\"type\":\"record\",\"name\":\"R\",\"fields\":[{\"name\":\"s\",\"type\":\"string\"}]}";

    private final MemoryTopic topic = new MemoryTopic();
    private final Cluster cluster = new Cluster();

    private static final class Cluster implements Freshness {
        private boolean current = true;
        private final CompletableFuture<Boolean> round = new CompletableFuture<>();

        @Override
        public boolean knowsAllUntil(long nanos) {
            return current;
        }

        @Override
        public CompletableFuture<Boolean> catchUp() {
            return round;
        }
    }

    private RecordPolicy policy(boolean checksPayload) {
        return new SchemaPolicy(topic.catalog(), cluster, topic.rules().schemas(), Runnable::run, checksPayload);
    }

    private static ProducedRecord value(String hex, Map<String, String> options) {
        return ProducedRecord.of("t", null, HexFormat.of().parseHex(hex), Map.of(), options);
    }

    /** As the broker asks: again after a schema has been parsed. */
    private static Verdict verdict(RecordPolicy policy, ProducedRecord record) {
        Verdict first = policy.check(record);
        return first.kind() == Verdict.Kind.LATER ? policy.check(record) : first;
    }

    @Test
    void onlySchemaLooksAtThePayload() {
        topic.register("t-value", R);
        ProducedRecord truncated = value("00000000010a61", Map.of());

        assertThat(verdict(policy(false), truncated)).isEqualTo(Verdict.ACCEPT);
        assertThat(verdict(policy(true), truncated).reason()).contains("not valid under the schema id 1");
        assertThat(verdict(policy(true), value("00000000010261", Map.of()))).isEqualTo(Verdict.ACCEPT);
        assertThat(Stream.of("", "00000001", "0200000001", "0100000001"))
                .allSatisfy(hex -> assertThat(
                                policy(false).check(value(hex, Map.of())).reason())
                        .contains("does not begin"));
    }

    @Test
    void anIdIsRefusedOnlyOnACatalogThatIsNewerThanTheRecord() {
        RecordPolicy policy = policy(false);
        cluster.current = false;
        Verdict waiting = policy.check(value("0000000001", Map.of()));
        assertThat(waiting.ready().toCompletableFuture()).isNotDone();
        cluster.round.complete(false);
        assertThat(waiting.ready().toCompletableFuture()).isCompletedExceptionally();

        cluster.current = true;
        topic.register("other", R);
        assertThat(policy.check(value("0000000001", Map.of())).reason())
                .contains("not registered under the subject t-value");
    }

    @Test
    void aPermanentDeleteEndsAnIdThatWasAdmitted() {
        RecordPolicy policy = policy(false);
        Subject subject = topic.register("t-value", R).subject();
        topic.commit(topic.rules().deletion().subject(subject, false));
        assertThat(policy.check(value("0000000001", Map.of()))).isEqualTo(Verdict.ACCEPT);

        topic.commit(topic.rules().deletion().subject(subject, true));
        assertThat(policy.check(value("0000000001", Map.of())).kind()).isEqualTo(Verdict.Kind.REFUSE);
    }

    @Test
    void aChangeOfOptionsAppliesAtOnce() {
        RecordPolicy policy = policy(true);
        topic.register("R", R);

        assertThat(verdict(policy, value("00000000010261", Map.of("strategy", "record"))))
                .isEqualTo(Verdict.ACCEPT);
        assertThat(verdict(policy, value("00000000010261", Map.of("strategy", "topic-record")))
                        .reason())
                .contains("t-R");
        assertThat(verdict(policy, value("00000000010261", Map.of("strategy", "other")))
                        .reason())
                .contains("unknown strategy");
    }
}
