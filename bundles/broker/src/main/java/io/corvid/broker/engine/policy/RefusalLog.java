package io.corvid.broker.engine.policy;

import io.corvid.api.audit.Act;
import io.corvid.api.audit.AuditLog;
import io.corvid.api.audit.Outcome;
import io.corvid.broker.engine.audit.Witness;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import org.apache.kafka.common.metrics.Measurable;
import org.apache.kafka.common.metrics.Metrics;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.RequestContext;

/** Counts each topic's refused batches, over JMX too, and audits them in summary. It is thread-safe. */
public final class RefusalLog {
    private final AuditLog audit;
    private final Witness witness;
    private final Metrics metrics;
    private final Map<String, LongAdder> counts = new ConcurrentHashMap<>();

    public RefusalLog(AuditLog audit, Witness witness, Metrics metrics) {
        this.audit = audit;
        this.witness = witness;
        this.metrics = metrics;
    }

    void add(RequestContext request, String topic, String reason) {
        counts.computeIfAbsent(topic, this::newCount).increment();
        audit.summarise(witness.sign(Act.of("record.refused", topic), request)
                .ended(Outcome.FAILURE, Errors.INVALID_RECORD.name())
                .with(AuditLog.LATEST, reason));
    }

    long count(String topic) {
        return Optional.ofNullable(counts.get(topic)).map(LongAdder::sum).orElse(0L);
    }

    private LongAdder newCount(String topic) {
        LongAdder count = new LongAdder();
        Measurable total = (config, now) -> count.sum();
        metrics.addMetric(
                metrics.metricName(
                        "refused-batches-total",
                        "record-policy",
                        "Batches that a record policy refused.",
                        Map.of("topic", topic)),
                total);
        return count;
    }
}
