package io.corvid.api.audit;

import java.time.Instant;
import org.osgi.annotation.versioning.ProviderType;

/** One thing that happened to one resource, as the journal holds it. It is immutable, and holds no secret. */
@ProviderType
public interface AuditEvent {
    /** The same each time the event is offered, and no other event's. */
    String id();

    Instant time();

    /** Such as {@code topic.create}. */
    String type();

    /** The resource's name. */
    String subject();

    String principal();

    /** One of {@code success}, {@code failure}, {@code denied} and {@code unknown}. */
    String outcome();

    /** The whole event as a CloudEvents 1.0 object, on one line. */
    String toJson();

    /** Makes one, as a provider's tests need. */
    static AuditEvent of(
            String id, Instant time, String type, String subject, String principal, String outcome, String json) {
        return new PlainAuditEvent(id, time, type, subject, principal, outcome, json);
    }
}
