package io.corvid.console.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import io.corvid.api.audit.Act;
import io.corvid.api.command.Command;
import io.corvid.api.command.CommandException;
import io.corvid.api.command.Invocation;
import io.corvid.api.secret.Secrets;
import io.corvid.console.access.Caller;
import io.corvid.console.web.Json;
import io.corvid.console.web.Problem;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Runs the node's commands in a user's name. A command asks no authorizer, since it takes its caller for the node's
 * owner, so the route must have.
 */
public record Commands(Neighbours neighbours, Secrets secrets) {
    /** Returns why it has failed, if it has. A report is often printed all the same. */
    public Optional<String> run(Caller caller, String name, List<String> arguments, Consumer<String> lines)
            throws IOException {
        return neighbours.use(Command.class, Command.NAME, name, command -> {
            try {
                command.run(new Run(caller, arguments, lines, secrets));
                return Optional.empty();
            } catch (CommandException e) {
                return Optional.of(secrets.redact(e.getMessage()));
            }
        });
    }

    /** For a command that prints one JSON value, also when it then fails because not all is well. */
    public JsonNode report(Caller caller, String name, String... arguments) throws IOException {
        List<String> lines = new ArrayList<>();
        Optional<String> failure = run(caller, name, List.of(arguments), lines::add);
        if (lines.isEmpty()) {
            throw Problem.unavailable(failure.orElse("The command " + name + " gave no answer."));
        }
        return Json.MAPPER.readTree(lines.get(0));
    }

    /** For a command that changes something. Returns what it says. */
    public Map<String, String> perform(Caller caller, String name, List<String> arguments) throws IOException {
        List<String> lines = new ArrayList<>();
        Optional<String> failure = run(caller, name, arguments, lines::add);
        if (failure.isPresent()) {
            throw Problem.conflict(failure.get());
        }
        return Map.of("done", String.join(" ", lines));
    }

    private record Run(Caller caller, List<String> arguments, Consumer<String> lines, Secrets secrets)
            implements Invocation {
        @Override
        public boolean wantsJson() {
            return true;
        }

        @Override
        public Path workingDirectory() {
            throw new IllegalStateException("The console runs no command that reads files");
        }

        @Override
        public void print(String line) {
            lines.accept(line);
        }

        @Override
        public void progress(String activity) {
            // A page shows only that it waits.
        }

        @Override
        public Act sign(Act act) {
            return caller.sign(act);
        }

        @Override
        public void audited(Act act, Change change) {
            caller.audited(List.of(act), intended -> {
                try {
                    return List.of(change.make(intended.get(0)));
                } catch (CommandException e) {
                    String message = secrets.redact(e.getMessage());
                    throw e.getCause() instanceof InterruptedIOException
                            ? Problem.unavailable(message)
                            : Problem.conflict(message);
                }
            });
        }
    }
}
