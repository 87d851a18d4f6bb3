package io.corvid.mirror.command;

import static io.corvid.credentials.Options.option;
import static java.util.stream.Collectors.joining;

import io.corvid.api.audit.Act;
import io.corvid.api.command.Command;
import io.corvid.api.command.CommandException;
import io.corvid.api.command.Invocation;
import io.corvid.credentials.event.EventType;
import io.corvid.mirror.cluster.Shelves;
import io.corvid.mirror.flow.Faults;
import io.corvid.mirror.flow.Flow;
import io.corvid.transfer.journal.Changes;
import io.corvid.transfer.journal.Journal;
import io.corvid.transfer.journal.Shelf;
import io.corvid.transfer.report.Page;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * {@code corvid mirror}. After the first word, the command line sends {@code NAME=VALUE} for each option.
 *
 * @param warnings about the file
 * @param redaction hides secrets
 */
public record MirrorCommand(List<Flow> flows, List<String> warnings, UnaryOperator<String> redaction)
        implements Command {

    /** The names are those of its JSON. */
    public record Status(List<FlowStatus> flows, List<String> warnings) {}

    private interface Work {
        Act run(Act intended) throws IOException, CommandException;
    }

    @Override
    public void run(Invocation user) throws CommandException {
        switch (user.arguments().stream().findFirst().orElse("")) {
            case "status" -> status(user);
            case "failover" -> failover(user);
            case "demote" -> demote(user);
            case "acknowledge" -> acknowledge(user);
            case "pause" ->
                steer(
                        user,
                        EventType.MIRROR_PAUSE,
                        " pauses. Retention on its source does not wait for it.",
                        changes -> changes.put(Shelves.PAUSED, System.currentTimeMillis()));
            case "resume" ->
                steer(
                        user,
                        EventType.MIRROR_RESUME,
                        " goes on.",
                        changes -> changes.remove(Shelves.PAUSED, Shelf.ONLY));
            case "restart" ->
                steer(
                        user,
                        EventType.MIRROR_RESTART,
                        " starts its tasks anew.",
                        changes -> changes.put(Shelves.RESTARTED, System.currentTimeMillis()));
            default -> throw new CommandException("See 'corvid mirror --help'.");
        }
    }

    private List<Flow> chosen(Invocation user) throws CommandException {
        List<Flow> enabled =
                flows.stream().filter(flow -> flow.settings().enabled()).toList();
        List<Flow> chosen = enabled.stream()
                .filter(flow ->
                        option(user, "from").stream().allMatch(flow.settings().source()::equals))
                .filter(flow ->
                        option(user, "to").stream().allMatch(flow.settings().target()::equals))
                .toList();
        if (chosen.isEmpty()) {
            throw new CommandException("This node runs no such flow. It runs " + names(enabled) + ".");
        }
        return chosen;
    }

    private static String names(List<Flow> flows) {
        return flows.stream().map(flow -> flow.settings().name()).collect(joining(", "));
    }

    private void status(Invocation user) throws CommandException {
        user.progress("Asking the clusters");
        List<FlowStatus> statuses = chosen(user).stream().map(FlowStatus::of).toList();
        Stream<String> heartbeats = flows.stream()
                .filter(flow -> !flow.settings().enabled() && !flow.isStarting())
                .flatMap(flow -> flow.faults().stream()
                        .map(fault -> flow.settings().name() + " only writes heartbeats. " + fault));
        Status status = new Status(
                statuses, Stream.concat(warnings.stream(), heartbeats).toList());
        Page.print(
                user,
                status,
                page -> {
                    for (FlowStatus flow : statuses) {
                        flow.writeTo(page.lines().isEmpty() ? page : page.line(""));
                    }
                    page.list("Warnings:", status.warnings());
                },
                redaction);
        String unhealthy = statuses.stream()
                .filter(flow -> !flow.healthy())
                .map(FlowStatus::flow)
                .collect(joining(", "));
        if (!unhealthy.isEmpty()) {
            throw new CommandException("Not healthy: " + unhealthy + ".");
        }
    }

    private Flow one(Invocation user) throws CommandException {
        List<Flow> chosen = chosen(user);
        if (chosen.size() > 1) {
            throw new CommandException("This node runs " + names(chosen) + ". Choose one with --from and --to.");
        }
        return chosen.get(0);
    }

    private void failover(Invocation user) throws CommandException {
        Flow flow = one(user);
        Failover failover = new Failover(
                flow,
                Set.copyOf(option(user, "group")),
                option(user, "dry-run").contains("true"),
                option(user, "force").contains("true"),
                Duration.ofSeconds(option(user, "timeout").stream()
                        .mapToLong(Long::parseLong)
                        .max()
                        .orElse(0)),
                user::progress);
        Work work = act -> {
            FailoverReport report = failover.run();
            Page.print(user, report, report::writeTo, redaction);
            if (!report.failedGroups().isEmpty()) {
                throw new CommandException("The offsets of " + String.join(", ", report.failedGroups())
                        + (report.dryRun() ? " could not be set." : " were not set. Mend that, and run this again."));
            }
            return act.with("groups", report.groups().size())
                    .with(
                            "readAgain",
                            report.groups().stream().mapToLong(Move::again).sum())
                    .with("missing", report.missing().records())
                    .with("sourceAnswered", report.missing().silence() == null);
        };
        Act act = EventType.MIRROR_FAILOVER.on(flow.settings().name()).with("forced", failover.force());
        if (failover.dryRun()) {
            explained(work, act);
        } else {
            user.audited(act, intended -> explained(work, intended));
        }
    }

    private void demote(Invocation user) throws CommandException {
        Flow flow = one(user);
        Work work = act -> {
            Journal journal = flow.route().journal();
            // The failover may have been made by a node whose clock is ahead.
            long time = Math.max(
                    System.currentTimeMillis(),
                    journal.read().get(Shelves.FAILOVER).orElse(0L));
            journal.write(Changes.unconditional().put(Shelves.DEMOTED, time));
            user.print(flow.settings().target() + " is a standby again. Its guards and settings follow those of "
                    + flow.settings().source() + " within a minute of when that answers.");
            return act;
        };
        user.audited(EventType.MIRROR_DEMOTE.on(flow.settings().name()), intended -> explained(work, intended));
    }

    private void acknowledge(Invocation user) throws CommandException {
        for (Flow flow : chosen(user)) {
            String name = flow.settings().name();
            Work work = act -> {
                long now = System.currentTimeMillis();
                List<String> losses = Faults.losses(flow.route().journal().read());
                flow.route().journal().write(Changes.unconditional().put(Shelves.ACKNOWLEDGED, now));
                user.print("Losses of " + name + " acknowledged: " + losses.size() + ".");
                return act.with("losses", Shelves.Notes.of(now, losses).lines());
            };
            user.audited(EventType.MIRROR_ACKNOWLEDGE.on(name), intended -> explained(work, intended));
        }
    }

    private void steer(Invocation user, EventType type, String outcome, UnaryOperator<Changes> wish)
            throws CommandException {
        Flow flow = one(user);
        Work work = act -> {
            Journal journal = flow.route().journal();
            journal.write(wish.apply(new Changes(journal.read())));

            user.print(flow.settings().name() + outcome);
            return act;
        };
        user.audited(type.on(flow.settings().name()), intended -> explained(work, intended));
    }

    private Act explained(Work work, Act intended) throws CommandException {
        try {
            return work.run(intended);
        } catch (IOException | UncheckedIOException e) {
            throw new CommandException(redaction.apply(Faults.sentence(String.valueOf(e.getMessage()))), e);
        }
    }
}
