package io.corvid.itests.plugins.sink;

import io.corvid.api.audit.AuditEvent;
import io.corvid.api.audit.AuditProvider;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.osgi.service.component.annotations.Component;

/** An audit provider that never returns. */
@Component(property = AuditProvider.NAME + "=stuck")
public final class StuckSink implements AuditProvider {
    @Override
    public void store(List<AuditEvent> batch) {
        new Semaphore(0).acquireUninterruptibly();
    }
}
