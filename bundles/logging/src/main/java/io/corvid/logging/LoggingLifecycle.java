package io.corvid.logging;

import io.corvid.api.secret.Secrets;
import org.apache.logging.log4j.LogManager;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;

/** Stops Log4j after every other bundle, which its own shutdown hook would not wait for. */
@Component(immediate = true)
public final class LoggingLifecycle {
    @Activate
    public LoggingLifecycle() {
        // Started here, Log4j's threads and caches hold on to no bundle that can be replaced.
        LogManager.getContext(false);
    }

    /** It is never let go, since the last lines of a stop need it too. */
    @Reference(cardinality = ReferenceCardinality.OPTIONAL, policy = ReferencePolicy.DYNAMIC)
    void setSecrets(Secrets secrets) {
        RedactingEvents.use(secrets::redact);
    }

    void unsetSecrets(Secrets secrets) {}

    @Deactivate
    void stop() {
        LogManager.shutdown();
    }
}
