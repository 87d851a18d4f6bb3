package io.corvid.s3.archive.node;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.corvid.api.audit.Act;
import io.corvid.api.command.CommandException;
import io.corvid.api.command.Invocation;
import io.corvid.credentials.Options;
import io.corvid.credentials.Sizes;
import io.corvid.credentials.Tables;
import io.corvid.credentials.event.EventType;
import io.corvid.s3.BucketException;
import io.corvid.s3.archive.format.Archive;
import io.corvid.s3.archive.format.Survey;
import io.corvid.s3.archive.format.Verification;
import io.corvid.s3.archive.record.Definition;
import io.corvid.s3.archive.restore.Preview;
import io.corvid.s3.archive.restore.Request;
import io.corvid.transfer.guard.AuditedWork;
import io.corvid.transfer.journal.Entries;
import io.corvid.transfer.report.Page;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;

/** {@code corvid archive}. After the first word, the command line sends {@code NAME=VALUE} for each option. */
record ArchiveCommand(Overseer overseer, Invocation user) {
    private interface Work<T> {
        T run() throws IOException, CommandException, InterruptedException;
    }

    /** The names are those of its JSON. */
    public record Report(List<Status> archives) {}

    void run() throws CommandException {
        explained(() -> {
            switch (user.arguments().stream().findFirst().orElse("")) {
                case "create" -> create();
                case "pause" -> audited(EventType.ARCHIVE_PAUSE.on(name()), archiving()::pause);
                case "resume" -> audited(EventType.ARCHIVE_RESUME.on(name()), archiving()::resume);
                case "restart" -> audited(EventType.ARCHIVE_RESTART.on(name()), archiving()::restart);
                case "stop" -> audited(EventType.ARCHIVE_STOP.on(name()), archiving()::stop);
                case "restore" -> restore();
                case "cancel" ->
                    audited(EventType.ARCHIVE_RESTORE_CANCEL.on(name()), new Restoring(overseer, user, name())::cancel);
                case "status" -> status();
                case "verify" -> verify();
                default -> throw new CommandException("See 'corvid archive --help'.");
            }
            return user;
        });
    }

    private List<String> option(String name) {
        return Options.option(user, name);
    }

    private String name() {
        return overseer.site()
                .archive(option("name").stream().findFirst().orElse("").strip())
                .name();
    }

    private Archiving archiving() {
        return new Archiving(overseer, user, name());
    }

    private void create() throws IOException, CommandException, InterruptedException {
        Archiving archiving = archiving();
        Definition definition = archiving.definition();
        AtomicReference<Survey> survey = new AtomicReference<>();
        audited(
                EventType.ARCHIVE_CREATE
                        .on(name())
                        .with("topics", definition.topics())
                        .with("to", overseer.site().archive(name()).address()),
                () -> survey.set(archiving.create(definition)));
        if (option("wait").contains("true")) {
            archiving.await(definition, requireNonNull(survey.get()));
        }
    }

    private void restore() throws IOException, CommandException, InterruptedException {
        Restoring restoring = new Restoring(overseer, user, name());
        Request request = Request.of(this::option);
        if (option("dry-run").contains("true")) {
            restoring.show(restoring.preview(request));
            return;
        }
        boolean waits = option("wait").contains("true");
        List<String> told = new ArrayList<>();
        audited(
                EventType.ARCHIVE_RESTORE
                        .on(name())
                        .with("options", user.arguments().stream().skip(1).toList()),
                () -> {
                    if (restoring.running(request).isEmpty()) {
                        Preview preview = restoring.preview(request);
                        restoring.order(
                                request,
                                option("compression").stream().findFirst().orElse("none"));
                        if (!waits || !user.wantsJson()) {
                            restoring.show(preview);
                            told.addAll(preview.warnings());
                        }
                    }
                });
        if (waits) {
            restoring.await(told);
        } else if (!user.wantsJson()) {
            user.print("");
            user.print("It runs. 'corvid archive status' follows it.");
        }
    }

    private void status() throws IOException, CommandException {
        Entries entries = overseer.site().journal().read();
        Set<String> names = new TreeSet<>(entries.all(Shelves.ARCHIVE).keySet());
        names.addAll(entries.all(Shelves.ORDER).keySet());
        if (!option("name").isEmpty()) {
            names = Set.of(name());
        } else {
            try {
                overseer.site().bucket().folders(Archive.ROOT).stream()
                        .filter(Archive.NAME.asMatchPredicate())
                        .forEach(names::add);
            } catch (BucketException e) {
                // Each archive that is known here says it for itself.
                if (names.isEmpty()) {
                    throw e;
                }
            }
        }
        List<Status> all =
                names.stream().map(name -> Status.of(overseer, entries, name)).toList();
        Page.print(
                user,
                new Report(all),
                page -> {
                    all.forEach(status -> status.writeTo(page.lines().isEmpty() ? page : page.line("")));
                    if (all.isEmpty()) {
                        page.line(overseer.site().bucket().address(Archive.ROOT)
                                + " has no archive. See 'corvid archive create --help'.");
                    }
                },
                text -> text);
        String unhealthy = all.stream()
                .filter(status -> !status.isHealthy())
                .map(Status::name)
                .collect(joining(", "));
        if (!unhealthy.isEmpty()) {
            throw new CommandException("Not healthy: " + unhealthy + ".");
        }
    }

    private void verify() throws IOException, CommandException {
        Verification found = Verification.of(overseer.site().archive(name()), user::progress);
        Page.print(
                user,
                found,
                page -> page.line("Read " + found.objects() + " objects of " + found.archive() + ", with "
                                + found.records() + " records in " + Sizes.of(found.bytes()) + ".")
                        .list("Missing or damaged:", found.faults())
                        .list("Gaps:", found.gaps()),
                text -> text);
        if (!found.faults().isEmpty() || !found.gaps().isEmpty()) {
            throw new CommandException("The archive " + found.archive() + " is not whole. Objects missing or damaged: "
                    + found.faults().size() + ". Gaps: " + found.gaps().size() + ". "
                    + Stream.concat(found.faults().stream(), found.gaps().stream())
                            .findFirst()
                            .map(first -> "The first: " + first + ".")
                            .orElse(""));
        }
    }

    private void audited(Act act, AuditedWork.Work work) throws CommandException {
        user.audited(
                act,
                intended -> explained(() -> {
                    work.run();
                    return intended;
                }));
    }

    private static <T> T explained(Work<T> work) throws CommandException {
        try {
            return work.run();
        } catch (IOException | UncheckedIOException | IllegalArgumentException e) {
            String message = Tables.plain(String.valueOf(e.getMessage()));
            throw new CommandException(message.replaceFirst("^the ", "The ") + ".", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CommandException("The node is stopping.", e);
        }
    }
}
