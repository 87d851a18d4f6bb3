package io.corvid.api.audit;

import java.io.IOException;
import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Stores audit events in one destination. Publish it as a service and it gets every event that the journal still
 * holds, at least once and in order, also across restarts and replacements.
 *
 * <p>Calls come one at a time, on a thread of the provider's own, so they may block. A failed batch is offered again
 * after a pause; use {@link AuditEvent#id()} to recognise repeats. A call is interrupted when its bundle stops.
 */
@ConsumerType
public interface AuditProvider {
    /**
     * The optional service property that names the provider, for its cursor and its filter: letters, digits, dots,
     * dashes and underscores. The default is the bundle's symbolic name.
     */
    String NAME = "corvid.audit.provider";

    /**
     * Returns once the whole batch, which is immutable and never empty, is stored durably.
     *
     * @throws IOException if any event may not have been stored; its message shows in {@code corvid status}
     */
    void store(List<AuditEvent> batch) throws IOException;
}
