package io.corvid.authorizer.restricted;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.corvid.api.cluster.Documents;
import io.corvid.api.cluster.Membership;
import io.corvid.api.command.Command;
import io.corvid.api.command.CommandException;
import io.corvid.api.command.Invocation;
import io.corvid.authorizer.restricted.policy.Difference;
import io.corvid.authorizer.restricted.policy.Policy;
import io.corvid.authorizer.restricted.policy.PolicyException;
import io.corvid.credentials.event.EventType;
import io.corvid.credentials.node.StockNodes;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/**
 * {@code corvid access apply FILE [--dry-run]}. It asks no authorizer, so it can undo a policy that locks everyone out.
 */
@Component(property = Command.NAME + "=access apply")
public final class ApplyCommand implements Command {
    private static final int MOST_LINES_IN_AN_EVENT = 1000;

    private record Report(boolean applied, List<Difference> changes) {}

    private final Documents documents;
    private final Membership members;

    @Activate
    public ApplyCommand(@Reference Documents documents, @Reference Membership members) {
        this.members = members;
        this.documents = documents;
    }

    @Override
    public void run(Invocation user) throws CommandException {
        if (user.arguments().isEmpty()) {
            throw new CommandException("See 'corvid access apply --help'.");
        }
        Path file = user.workingDirectory().resolve(user.arguments().get(0));
        if (user.arguments().equals(List.of(user.arguments().get(0), "--dry-run"))) {
            report(new Report(false, changesTo(PolicyText.read(file), file)), user);
            return;
        }
        user.audited(EventType.ACCESS_APPLY.on("policy").with("file", file.toString()), act -> {
            String text = PolicyText.read(file);
            List<Difference> changes = changesTo(text, file);
            StockNodes.refuse(members, "an access policy");
            user.progress("Storing the policy in the cluster's metadata");
            store(text);
            report(new Report(true, changes), user);
            return act.with("sha256", PolicyText.digest(text))
                    .with(
                            "changes",
                            lines(changes).limit(MOST_LINES_IN_AN_EVENT).toList());
        });
    }

    private List<Difference> changesTo(String text, Path file) throws CommandException {
        try {
            Policy next = Policy.parse(text);
            return Difference.between(present(), next);
        } catch (PolicyException e) {
            throw new CommandException(file + ", " + e.getMessage() + ". The policy is unchanged.", e);
        }
    }

    private Policy present() {
        try {
            Optional<String> text = documents.read(RestrictedAuthorizer.DOCUMENT);
            return text.isPresent() ? Policy.parse(text.get()) : Policy.EMPTY;
        } catch (IOException | PolicyException aboutToBeReplaced) {
            return Policy.EMPTY;
        }
    }

    private void store(String text) throws CommandException {
        try {
            documents.write(RestrictedAuthorizer.DOCUMENT, text);
        } catch (InterruptedIOException e) {
            throw new CommandException(
                    "The policy may or may not have been stored: " + e.getMessage()
                            + ". Check the quorum, and apply it again.",
                    e);
        } catch (IOException e) {
            throw new CommandException("The policy was not stored: " + e.getMessage() + ".", e);
        }
    }

    private static void report(Report report, Invocation user) {
        if (user.wantsJson()) {
            user.print(new ObjectMapper().valueToTree(report).toString());
            return;
        }
        lines(report.changes()).forEach(line -> user.print(line.replaceAll("\\p{Cc}", " ")));
        if (report.changes().isEmpty()) {
            user.print("No group, role, rule or fence changes.");
        }
        user.print(report.applied() ? "Applied to the whole cluster." : "Nothing was applied.");
    }

    private static Stream<String> lines(List<Difference> changes) {
        return changes.stream()
                .flatMap(change -> Stream.of(
                                Stream.of(change.change() + " " + change.kind() + " " + change.name()),
                                change.removed().stream().map(fact -> "  - " + fact),
                                change.added().stream().map(fact -> "  + " + fact))
                        .flatMap(Function.identity()));
    }
}
