package io.corvid.registry;

import io.corvid.api.command.Command;
import io.corvid.api.command.CommandException;
import io.corvid.api.command.Invocation;
import io.corvid.api.health.Health;
import io.corvid.api.health.HealthCheck;
import io.corvid.api.http.HttpListeners;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;

/** The registry's port, health and command, which are there also while the node has no cluster. */
@Component(configurationPid = RegistryKeys.PID, immediate = true, property = Command.NAME + "=schema")
public final class RegistryFront implements HealthCheck, Command {

    private final HttpListeners.Lease port;

    @Reference(cardinality = ReferenceCardinality.OPTIONAL)
    private volatile @Nullable Registry registry;

    @Activate
    public RegistryFront(Map<String, Object> settings, @Reference HttpListeners listeners) {
        port = listeners.open(Registry.LISTENER, settings, RegistryKeys.USUAL_LISTENER);
    }

    @Override
    public Health check() {
        Registry current = registry;
        return current == null
                ? Health.starting("Waiting for the cluster")
                : current.trouble().orElseGet(port::health);
    }

    @Override
    public void run(Invocation user) throws CommandException {
        Optional.ofNullable(registry)
                .flatMap(Registry::api)
                .orElseThrow(() -> new CommandException(
                        "The registry does not serve at present: " + check().detail() + ". See 'corvid status'."))
                .run(user);
    }

    @Deactivate
    void stop() {
        port.close();
    }
}
