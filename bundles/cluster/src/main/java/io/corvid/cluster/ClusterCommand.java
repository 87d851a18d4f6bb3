package io.corvid.cluster;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import io.corvid.api.audit.Act;
import io.corvid.api.command.Command;
import io.corvid.api.command.CommandException;
import io.corvid.api.command.Invocation;
import io.corvid.api.health.HealthCheck;
import io.corvid.cluster.state.Snapshot;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;

/** {@code corvid cluster}. It is there also while the engine is not, to say so. */
@Component(property = Command.NAME + "=cluster", immediate = true)
public final class ClusterCommand implements Command {
    private static final ObjectMapper JSON = new ObjectMapper()
            .registerModule(new SimpleModule().addSerializer(TopicPartition.class, ToStringSerializer.instance));

    /** Work in the cluster. */
    interface Change {
        void make() throws IOException;
    }

    private final AtomicReference<@Nullable ClusterComponent> cluster = new AtomicReference<>();
    private final Set<HealthCheck> engines = ConcurrentHashMap.newKeySet();

    @Reference(cardinality = ReferenceCardinality.OPTIONAL, policy = ReferencePolicy.DYNAMIC)
    void setCluster(ClusterComponent current) {
        cluster.set(current);
    }

    void unsetCluster(ClusterComponent gone) {
        cluster.compareAndSet(gone, null);
    }

    @Reference(
            target = "(component.name=io.corvid.broker.*)",
            cardinality = ReferenceCardinality.MULTIPLE,
            policy = ReferencePolicy.DYNAMIC)
    void addEngine(HealthCheck engine) {
        engines.add(engine);
    }

    void removeEngine(HealthCheck engine) {
        engines.remove(engine);
    }

    @Override
    public void run(Invocation user) throws CommandException {
        try {
            switch (user.arguments().stream().findFirst().orElse("")) {
                case "health" ->
                    new HealthCommand(() -> Optional.ofNullable(cluster.get()), this::engineState, user).run();
                case "rebalance" -> new RebalanceCommand(serving(), user).run();
                case "set" -> new SetCommand(serving().surveyor(), user).run();
                case "remove" -> new RemoveCommand(serving(), user).run();
                default -> throw new CommandException("See 'corvid cluster --help'.");
            }
        } catch (IOException e) {
            throw failure(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CommandException("The node is stopping.", e);
        }
    }

    static void audited(Invocation user, Act act, Change change) throws CommandException {
        user.audited(act, intended -> {
            try {
                change.make();
                return intended;
            } catch (IOException e) {
                throw failure(e);
            }
        });
    }

    static void print(Invocation user, Object report, List<String> forPeople) {
        (user.wantsJson() ? List.of(JSON.valueToTree(report).toString()) : forPeople).forEach(user::print);
    }

    static void requireController(Snapshot snapshot) throws CommandException {
        if (snapshot.quorum().isLost()) {
            throw new CommandException("No controller is active. See 'corvid cluster health'.");
        }
    }

    private static CommandException failure(IOException cause) {
        return new CommandException("That failed: " + cause.getMessage() + ".", cause);
    }

    private ClusterComponent serving() throws CommandException {
        return Optional.ofNullable(cluster.get()).orElseThrow(() -> new CommandException(notServing(engineState())));
    }

    static String notServing(String engineState) {
        return "This node does not serve (" + engineState + "), so it cannot tell. Ask another.";
    }

    private String engineState() {
        return engines.stream().map(engine -> engine.check().detail()).findAny().orElse("Its broker core is starting");
    }
}
