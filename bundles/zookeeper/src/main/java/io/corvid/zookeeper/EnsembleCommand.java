package io.corvid.zookeeper;

import static java.util.stream.Collectors.joining;

import io.corvid.api.command.Command;
import io.corvid.api.command.CommandException;
import io.corvid.api.command.Invocation;
import io.corvid.credentials.Options;
import io.corvid.credentials.health.HealthAnswer;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** {@code corvid cluster health} on a ZooKeeper server, with the options and the answers that it has on a broker. */
record EnsembleCommand(Supplier<Ensemble> ensemble) implements Command {
    @Override
    public void run(Invocation user) throws CommandException {
        if (!user.arguments().stream().findFirst().equals(Optional.of("health"))) {
            throw new CommandException("A ZooKeeper server knows only 'corvid cluster health'. Run this on a broker.");
        }
        HealthAnswer.give(user, () -> look(ensemble.get(), user));
    }

    private static HealthAnswer look(Ensemble now, Invocation user) {
        long server = Options.number(user, "node").orElse(now.self());
        boolean acceptsDowntime = Options.isOn(user, "accept-downtime");
        List<Integer> order = now.order().stream().map(Long::intValue).toList();
        if (Options.isOn(user, "may-roll")) {
            return HealthAnswer.of(
                    now.knowsAll(),
                    now.toRolling(acceptsDowntime),
                    order,
                    "The servers may restart in this order: "
                            + order.stream().map(String::valueOf).collect(joining(", ")) + ".");
        } else if (Options.isOn(user, "may-stop")) {
            return HealthAnswer.of(
                    now.knowsAll(), now.toStopping(server, acceptsDowntime), order, "Server " + server + " may stop.");
        } else if (Options.isOn(user, "returned")) {
            return HealthAnswer.of(true, now.toCountingOn(server), order, "Server " + server + " is in sync.");
        }
        return HealthAnswer.of(
                true,
                now.problems(),
                order,
                now.knowsAll()
                        ? "The ensemble is healthy."
                        : "This server follows server " + now.leader() + ", which knows of the others.");
    }
}
