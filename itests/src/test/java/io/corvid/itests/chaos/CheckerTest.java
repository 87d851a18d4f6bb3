package io.corvid.itests.chaos;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corvid.itests.chaos.Anomaly.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.junit.jupiter.api.Test;

/** Each anomaly is planted in a history that is clean without it. */
class CheckerTest {
    private static final TopicPartition PARTITION = new TopicPartition("t", 0);
    private static final Change GRANT = new Change(Administrator.GRANT, "change-1");

    private final History history = new History();
    private final List<Send> log = new ArrayList<>();
    private final Send first = stored(Send.Kind.HONEST, null);
    private final Send second = stored(Send.Kind.HONEST, null);
    private final Send committed = stored(Send.Kind.HONEST, new Transaction(1).commit(() -> {}));
    private final Send aborted = stored(Send.Kind.HONEST, new Transaction(2));

    private Send stored(Send.Kind kind, Transaction transaction) {
        Send send = history.send(kind, PARTITION, transaction).acknowledge(log.size(), 0);
        log.add(send);
        return send;
    }

    private Send unanswered(Send.Kind kind, Transaction transaction) {
        Send send = history.send(kind, PARTITION, transaction).fail(new TimeoutException());
        log.add(send);
        return send;
    }

    private View read(View.Source source, Send... records) {
        View view = history.view("a reader", source);
        Stream.of(records).forEach(send -> view.saw(PARTITION, log.indexOf(send), send.number));
        return view;
    }

    private View readAll(Send... more) {
        return read(
                View.Source.FINAL,
                Stream.concat(Stream.of(first, second, committed), Stream.of(more))
                        .toArray(Send[]::new));
    }

    private static Transaction inDoubt() {
        Transaction transaction = new Transaction(3);
        assertThatThrownBy(() -> transaction.commit(() -> {
                    throw new TimeoutException();
                }))
                .isInstanceOf(TimeoutException.class);
        return transaction;
    }

    private void assertFinds(Kind... kinds) {
        assertThat(Checker.check(history, true).stream().map(Anomaly::kind).distinct())
                .containsExactlyInAnyOrder(kinds);
    }

    @Test
    void whatIsInDoubtMayGoEitherWay() {
        Send arrived = unanswered(Send.Kind.HONEST, null);
        unanswered(Send.Kind.HONEST, null);
        Transaction visible = inDoubt();
        Send[] both = {stored(Send.Kind.HONEST, visible), stored(Send.Kind.HONEST, visible)};
        stored(Send.Kind.HONEST, inDoubt());
        history.send(Send.Kind.FORBIDDEN, PARTITION, null).fail(new TopicAuthorizationException("t"));
        history.change(new Change(Administrator.LIMIT, "never made"));
        history.change(GRANT).acknowledge();
        history.effects.add(GRANT);
        history.audited.add(GRANT);

        readAll(arrived, both[0], both[1]);
        read(View.Source.LIVE, first);
        read(View.Source.DISK, first, second, committed, aborted);

        assertFinds();
    }

    @Test
    void anAcknowledgedRecordThatIsGone() {
        read(View.Source.FINAL, first, committed);
        assertFinds(Kind.LOST);
    }

    @Test
    void aCommittedRecordThatIsGone() {
        read(View.Source.FINAL, first, second);
        assertFinds(Kind.LOST);
    }

    @Test
    void aRecordThatOneReplicaLacks() {
        readAll();
        read(View.Source.DISK, first, second);
        assertFinds(Kind.LOST);
    }

    @Test
    void anUnacknowledgedRecordThatWasReadAndIsGone() {
        read(View.Source.LIVE, first, second, committed, unanswered(Send.Kind.HONEST, null));
        readAll();
        assertFinds(Kind.LOST);
    }

    @Test
    void aRecordAtTwoOffsets() {
        readAll().saw(PARTITION, 9, committed.number);
        assertFinds(Kind.DUPLICATED);
    }

    @Test
    void aRecordThatWasOvertaken() {
        Send late = history.send(Send.Kind.HONEST, PARTITION, null);
        readAll(stored(Send.Kind.HONEST, null)).saw(PARTITION, 9, late.number);
        assertFinds(Kind.REORDERED);
    }

    @Test
    void aReaderThatGoesBack() {
        readAll();
        read(View.Source.LIVE, first, second, first);
        assertFinds(Kind.REORDERED);
    }

    @Test
    void aReaderThatSkips() {
        readAll();
        read(View.Source.LIVE, first, committed);
        assertFinds(Kind.SKIPPED);
    }

    @Test
    void anOffsetThatHoldsAnotherRecordThanWasAcknowledged() {
        readAll();
        second.acknowledge(0, 0);
        assertFinds(Kind.INCONSISTENT);
    }

    @Test
    void aRecordThatNobodySent() {
        readAll().saw(PARTITION, 9, 999);
        assertFinds(Kind.UNEXPECTED);
    }

    @Test
    void aRefusedRecordThatIsThere() {
        readAll(unanswered(Send.Kind.HONEST, null).fail(new InvalidRecordException("no")));
        assertFinds(Kind.UNEXPECTED, Kind.WRONGLY_REFUSED);
    }

    @Test
    void anAbortedRead() {
        readAll(aborted);
        assertFinds(Kind.ABORTED_READ);
    }

    @Test
    void halfATransaction() {
        Transaction torn = inDoubt();
        readAll(stored(Send.Kind.HONEST, torn));
        stored(Send.Kind.HONEST, torn);
        assertFinds(Kind.TORN_TRANSACTION);
    }

    @Test
    void aForbiddenOrInvalidRecordOnAnyDisk() {
        readAll();
        read(
                View.Source.DISK,
                first,
                second,
                committed,
                unanswered(Send.Kind.FORBIDDEN, null),
                stored(Send.Kind.INVALID, null));
        assertFinds(Kind.FORBIDDEN_STORED, Kind.INVALID_STORED);
    }

    @Test
    void aChangeThatTookEffectUnacknowledgedAndHasNoEvent() {
        history.change(GRANT);
        history.effects.add(GRANT);
        assertFinds(Kind.UNAUDITED);
    }

    @Test
    void twoEqualChangesWithOneEvent() {
        Change install = new Change("bundle.install", "io.corvid.broker");
        history.change(install).acknowledge();
        history.change(install).acknowledge();
        history.audited.add(install);
        assertFinds(Kind.UNAUDITED);
    }

    @Test
    void anAcknowledgedChangeThatIsGone() {
        history.change(GRANT).acknowledge();
        history.audited.add(GRANT);
        assertFinds(Kind.CHANGE_LOST);
    }

    @Test
    void anIdForTwoSchemas() {
        Stream.of("\"int\"", "\"int\"", "\"long\"")
                .forEach(schema -> history.schemaIds.add(new History.SchemaId(7, schema)));
        assertFinds(Kind.SCHEMA_ID_REUSED);
    }

    @Test
    void aSecondCountsOnlyIfEveryPartitionAcknowledgedInTime() {
        List<Send> sends = new ArrayList<>();
        long[][] waits = {{5, 2000}, {5, 2001}, {5, -1}, {5}, {}, {0, 0}};
        for (int second = 0; second < waits.length; second++) {
            for (int index = 0; index < waits[second].length; index++) {
                Send send = new Send(0, Send.Kind.HONEST, new TopicPartition("t", index), null, second * 1000L + 999);
                sends.add(waits[second][index] < 0 ? send : send.acknowledge(0, send.sentAt + waits[second][index]));
            }
        }

        assertThat(new Availability(sends, 2).seconds(0, 6500)).containsExactly(true, false, false, false, false, true);
    }

    @Test
    void aSeedFixesTheFaults() {
        List<Fault.Kind> kinds = List.of(Fault.Kind.values());

        assertThat(Fault.schedule(7, kinds, 3))
                .isEqualTo(Fault.schedule(7, kinds, 3))
                .isNotEqualTo(Fault.schedule(8, kinds, 3))
                .startsWith(Fault.schedule(7, kinds, 1).toArray(Fault[]::new))
                .hasSize(3 * kinds.size());
    }
}
