package io.corvid.itests.plugins.gatekeeper;

import io.corvid.api.access.AccessRequest;
import io.corvid.api.access.Authorizer;
import io.corvid.api.access.Decision;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;

/** An authorizer that a topic's name, or its own manifest, can tell to misbehave. */
@Component(configurationPid = "corvid.plugin.gatekeeper")
public final class Gatekeeper implements Authorizer {
    public static final String NAME = "com.example.gatekeeper";
    public static final String BEHAVIOUR = "Test-Behaviour";

    private final Path latch;
    private volatile boolean stopped;

    @Activate
    public Gatekeeper(BundleContext context, Map<String, Object> settings) {
        latch = Path.of(settings.getOrDefault("latch", "/no/such/file").toString());
        String behaviour = String.valueOf(context.getBundle().getHeaders().get(BEHAVIOUR));
        if (behaviour.equals("throw")) {
            throw new IllegalStateException("the directory server is down");
        }
        if (behaviour.equals("hang")) {
            hang();
        }
    }

    /** For as long as the file exists, and deaf to interrupts. */
    private void hang() {
        while (Files.exists(latch)) {
            Thread.interrupted();
            LockSupport.parkNanos(10_000_000);
        }
    }

    @Deactivate
    void stop() {
        stopped = true;
    }

    @Override
    public Decision authorize(AccessRequest request) {
        String name = request.resource().orElse("");
        String thread = Thread.currentThread().getName();
        if (stopped || !thread.startsWith("corvid-authorizer") || name.startsWith("throw.")) {
            throw new IllegalStateException(
                    "called on " + thread + " for " + name + (stopped ? " after its stop" : ""));
        }
        if (name.startsWith("hang.")) {
            hang();
        }
        return name.startsWith("forbidden.") ? Decision.deny("it is forbidden") : Decision.ABSTAIN;
    }
}
