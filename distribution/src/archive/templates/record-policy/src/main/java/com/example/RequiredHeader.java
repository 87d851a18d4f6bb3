package com.example;

import io.corvid.api.policy.ProducedRecord;
import io.corvid.api.policy.RecordPolicy;
import io.corvid.api.policy.Verdict;
import java.nio.ByteBuffer;
import org.osgi.service.component.annotations.Component;

/** Refuses records that lack a header. {@code corvid policy set} knows it by the name in the property. */
@Component(property = RecordPolicy.NAME + "=my-plugin")
public final class RequiredHeader implements RecordPolicy {
    /** Calls overlap, and must not block. The record and its buffers are valid only until this returns. */
    @Override
    public Verdict check(ProducedRecord record) {
        boolean isTombstone = record.value() == null;
        String name = record.options().getOrDefault("header", "origin");
        ByteBuffer header = record.header(name);
        // The producer and the auditor read the reason, so it quotes nothing from the record.
        return isTombstone || (header != null && header.hasRemaining())
                ? Verdict.ACCEPT
                : Verdict.refuse("it needs the header " + name);
    }
}
