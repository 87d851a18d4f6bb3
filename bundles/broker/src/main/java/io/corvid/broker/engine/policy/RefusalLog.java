package io.corvid.broker.engine.policy;

import io.corvid.api.audit.AuditLog;
import io.corvid.api.audit.Outcome;
import io.corvid.broker.engine.audit.Witness;
import io.corvid.credentials.event.EventType;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.common.metrics.Measurable;
import org.apache.kafka.common.metrics.Metrics;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.RequestContext;

/** Counts each topic's refused batches, over JMX too, and audits them in summary. It is thread-safe. */
public final class RefusalLog {
    /** What one topic has refused. */
    public record Count(long batches, long records) {
        static final Count NONE = new Count(0, 0);
    }

    private final AuditLog audit;
    private final Witness witness;
    private final Metrics metrics;
    private final Map<String, Count> counts = new ConcurrentHashMap<>();

    public RefusalLog(AuditLog audit, Witness witness, Metrics metrics) {
        this.audit = audit;
        this.witness = witness;
        this.metrics = metrics;
    }

    void add(RequestContext request, String topic, int records, String reason) {
        Count now = counts.merge(
                topic, new Count(1, records), (old, one) -> new Count(old.batches() + 1, old.records() + records));
        if (now.batches() == 1) {
            publish(topic);
        }
        audit.summarise(witness.sign(EventType.RECORD_REFUSED.on(topic), request)
                .ended(Outcome.FAILURE, Errors.INVALID_RECORD.name())
                .with(AuditLog.LATEST, reason));
    }

    Count count(String topic) {
        return counts.getOrDefault(topic, Count.NONE);
    }

    private void publish(String topic) {
        Measurable total = (config, now) -> (double) count(topic).batches();
        metrics.addMetric(
                metrics.metricName(
                        "refused-batches-total",
                        "record-policy",
                        "Batches that a record policy refused.",
                        Map.of("topic", topic)),
                total);
    }
}
