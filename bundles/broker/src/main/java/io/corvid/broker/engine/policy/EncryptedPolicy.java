package io.corvid.broker.engine.policy;

import io.corvid.api.policy.ProducedRecord;
import io.corvid.api.policy.RecordPolicy;
import io.corvid.api.policy.Verdict;
import io.corvid.serde.encrypted.internal.Envelope;
import io.corvid.serde.encrypted.internal.Part;
import io.corvid.serde.encrypted.internal.Reading;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** The policy {@code encrypted}. With no key it can tell an envelope from a mistake, but not from a forgery. */
@Component(property = RecordPolicy.NAME + "=" + EncryptedPolicy.POLICY, immediate = true)
public final class EncryptedPolicy implements RecordPolicy {
    static final String POLICY = "encrypted";

    @Override
    public Verdict check(ProducedRecord record) {
        Verdict onKey = Boolean.parseBoolean(record.options().get("keys"))
                ? check(Part.KEY, record.key(), record)
                : Verdict.ACCEPT;
        return onKey.kind() == Verdict.Kind.ACCEPT ? check(Part.VALUE, record.value(), record) : onKey;
    }

    /** Null bytes are a tombstone, or no key. */
    private static Verdict check(Part part, @Nullable ByteBuffer bytes, ProducedRecord record) {
        if (bytes == null) {
            return Verdict.ACCEPT;
        }
        Reading reading = Envelope.read(bytes);
        if (!(reading instanceof Envelope envelope)) {
            return Verdict.refuse("its " + part.label() + " " + ((Reading.Flaw) reading).predicate()
                    + ". The topic takes only what EncryptedSerializer writes");
        }
        // The policy schema-id believes this header, so it must be the one that readers will.
        ByteBuffer header = record.header(part.schemaHeader());
        return header == null || !envelope.governsSchemaHeader(part) || header.equals(envelope.schemaHeaderIn(bytes))
                ? Verdict.ACCEPT
                : Verdict.refuse("its header " + part.schemaHeader() + " is not the one that its " + part.label()
                        + " was encrypted with. Give the serializer the record's headers");
    }
}
