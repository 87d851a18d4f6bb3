package io.corvid.registry.policy;

import io.corvid.api.policy.ProducedRecord;
import io.corvid.api.policy.Verdict;
import io.corvid.registry.format.PayloadValidator;
import io.corvid.registry.model.SchemaId;
import io.corvid.registry.policy.Admitter.Admission;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one topic's keys or values may carry, at one revision of the catalog. It remembers the last ids that it
 * admitted, so that most records cost no look-up. It is thread-safe.
 */
final class Contract {
    private static final int REMEMBERED = 32;

    private record Admitted(SchemaId id, Admission admission) {}

    private final String topic;
    private final Part part;
    private final Strategy strategy;
    private final Admitter admitter;
    private final boolean checksPayload;
    private volatile List<Admitted> admitted = List.of();

    Contract(String topic, Part part, Strategy strategy, Admitter admitter, boolean checksPayload) {
        this.topic = topic;
        this.part = part;
        this.strategy = strategy;
        this.admitter = admitter;
        this.checksPayload = checksPayload;
    }

    /** Null bytes are a tombstone, or no key. */
    Verdict check(@Nullable ByteBuffer bytes, ProducedRecord record) {
        if (bytes == null) {
            return Verdict.ACCEPT;
        }
        ByteBuffer header = record.header(part.header());
        ByteBuffer named = header == null ? bytes : header;
        int length = SchemaId.lengthIn(named);
        if (length == 0) {
            return Verdict.refuse((header == null ? "its " + part.label() : "its header " + part.header())
                    + " does not begin with a schema's id. Use a serializer that works with the schema registry");
        }
        Admitted found = recall(named);
        if (found == null) {
            found = admit(SchemaId.in(named), record.receivedNanos());
        }
        PayloadValidator validator = found.admission().validator();
        String fault =
                validator == null ? null : validator.faultIn(bytes, bytes.position() + (header == null ? length : 0));
        return fault == null
                ? found.admission().verdict()
                : Verdict.refuse("its " + part.label() + " is not valid under the schema " + found.id() + ": " + fault);
    }

    private @Nullable Admitted recall(ByteBuffer named) {
        List<Admitted> known = admitted;
        for (int i = 0; i < known.size(); i++) {
            if (known.get(i).id().begins(named)) {
                return known.get(i);
            }
        }
        return null;
    }

    /** A race may forget one, which is then looked up again. */
    private Admitted admit(SchemaId id, long receivedNanos) {
        Admitted found = new Admitted(
                id, admitter.admit(id, new Admitter.Use(topic, part, strategy, receivedNanos), checksPayload));
        if (found.admission().verdict().kind() == Verdict.Kind.ACCEPT) {
            admitted = Stream.concat(Stream.of(found), admitted.stream())
                    .limit(REMEMBERED)
                    .toList();
        }
        return found;
    }
}
