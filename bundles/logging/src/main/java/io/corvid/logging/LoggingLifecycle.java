package io.corvid.logging;

import org.apache.logging.log4j.LogManager;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;

/** Stops Log4j after every other bundle, which its own shutdown hook would not wait for. */
@Component(immediate = true)
public final class LoggingLifecycle {
    @Activate
    public LoggingLifecycle() {
        // Started here, Log4j's threads and caches hold on to no bundle that can be replaced.
        LogManager.getContext(false);
    }

    @Deactivate
    void stop() {
        LogManager.shutdown();
    }
}
