package io.corvid.itests.chaos;

import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Registry;
import io.corvid.itests.support.User;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AclOperation;

/** Does real damage of each kind to the cluster, behind the history's back, to show that the check would notice. */
final class Sabotage {
    static final Set<Anomaly.Kind> PLANTED = EnumSet.of(
            Anomaly.Kind.LOST,
            Anomaly.Kind.DUPLICATED,
            Anomaly.Kind.REORDERED,
            Anomaly.Kind.ABORTED_READ,
            Anomaly.Kind.FORBIDDEN_STORED,
            Anomaly.Kind.INVALID_STORED,
            Anomaly.Kind.UNAUDITED,
            Anomaly.Kind.SCHEMA_ID_REUSED);

    private static final TopicPartition PARTITION = new TopicPartition(Testbed.PLAIN, 0);

    private final Testbed testbed;
    private final Load load;
    private final History history;
    private final CorvidHost host;

    Sabotage(Testbed testbed, Load load, History history) {
        this.testbed = testbed;
        this.load = load;
        this.history = history;
        host = testbed.corvids().get(0);
    }

    void plant() {
        loseRecords();
        repeatAndDelay();
        readAborted();
        letThrough(
                Send.Kind.FORBIDDEN,
                () -> testbed.as(Testbed.OPERATOR).grant(User.EVE.may(AclOperation.WRITE, Testbed.PLAIN)));
        letThrough(
                Send.Kind.INVALID,
                () -> host.node.cli("policy", "unset", Testbed.PLAIN).assertSucceeded());
        hideChanges();
        reuseAnId();
    }

    private void loseRecords() {
        Testbed.get(testbed.admin
                .deleteRecords(Map.of(PARTITION, RecordsToDelete.beforeOffset(1)))
                .all());
    }

    private void repeatAndDelay() {
        try (Writer writer = load.honestWriter()) {
            Send late = history.send(Send.Kind.HONEST, PARTITION, null);
            writer.transmit(writer.send(PARTITION, null));
            writer.transmit(late);
        }
    }

    private void readAborted() {
        Poll.eventually()
                .until(() -> history.sends.stream()
                        .filter(send -> send.transaction != null && send.fate() == Send.Fate.ACKNOWLEDGED)
                        .filter(send -> send.transaction.end() == Transaction.End.ABORTED)
                        .anyMatch(send -> history.now() - send.sentAt > 5000));
        try (Reader careless =
                new Reader(testbed.as(User.ALICE), history.view("a careless reader", View.Source.LIVE))) {
            careless.drain(testbed.admin);
        }
    }

    private void letThrough(Send.Kind kind, Runnable opening) {
        opening.run();
        Poll.eventually()
                .until(() -> history.sends.stream()
                        .anyMatch(send -> send.kind == kind && send.fate() == Send.Fate.ACKNOWLEDGED));
    }

    private void hideChanges() {
        testbed.corvids()
                .forEach(each -> each.node
                        .cli("config", "set", "corvid.audit.filter.audit-http.types=*, !" + Administrator.GRANT)
                        .assertSucceeded());
        long before = grants();
        Poll.eventually().until(() -> grants() > before + 1);
    }

    private long grants() {
        return history.attempts.stream()
                .filter(attempt ->
                        attempt.isAcknowledged() && attempt.change.type().equals(Administrator.GRANT))
                .count();
    }

    /** An import may choose the id of a schema that was deleted for good. */
    private void reuseAnId() {
        Registry registry = host.registry;
        int id = registry.register("planted", "\"int\"");
        history.schemaIds.add(new History.SchemaId(id, "\"int\""));
        registry.delete("/subjects/planted").ok();
        registry.delete("/subjects/planted?permanent=true").ok();
        registry.put("/mode/subject-planted", Map.of("mode", "IMPORT")).ok();
        registry.offer("subject-planted", Map.of("schema", "\"long\"", "id", id, "version", 1))
                .ok();
    }
}
