package io.corvid.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.corvid.api.audit.AuditEvent;
import io.corvid.audit.journal.AuditDirectory;
import io.corvid.audit.journal.Bookmarks;
import io.corvid.audit.journal.JournalReader;
import io.corvid.audit.journal.Query;
import io.corvid.audit.journal.StoredEvent;
import io.corvid.audit.journal.Verifier;
import io.corvid.boot.IoErrors;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Predicate;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * Commands that read the audit journal. They read its files, and so need no running node unless they ask the cluster.
 */
@Command(name = "audit", description = "Search, follow and verify this node's audit journal.")
final class AuditCommand extends Corvid.Group {
    private static final Duration POLL = Duration.ofMillis(200);

    private static final List<String> IN_COLUMNS =
            List.of("principal", "client", "outcome", "error", "cluster", "node", "request");

    /** Events are UTF-8 whatever the locale is. */
    private final PrintStream out =
            new PrintStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)), false, UTF_8);

    @Command(description = "Print this node's events that match, oldest first.")
    void search(
            @Option(
                            names = "--cluster",
                            description = "Ask every node, through this one. Fails, after printing the rest, if one "
                                    + "does not reply.")
                    boolean cluster,
            @Mixin EventQuery query,
            @Mixin Format format) {
        if (cluster) {
            searchCluster(query.toQuery(Instant.now()), format);
            return;
        }
        Predicate<AuditEvent> wanted = query.toQuery(Instant.now()).toPredicate();
        withJournal(journal -> {
            try (JournalReader reader = new JournalReader(journal, 0)) {
                read(reader, wanted, event -> print(event, format));
            }
        });
    }

    private void searchCluster(Query query, Format format) {
        ObjectMapper json = new ObjectMapper();
        try {
            target().node()
                    .run(
                            line -> {
                                try {
                                    out.println(format.json ? line : describe(json.readTree(line), true));
                                } catch (JsonProcessingException e) {
                                    throw new Failure("A node sent an event that is not JSON.", e);
                                }
                            },
                            "audit",
                            "search",
                            query.toJson());
        } finally {
            out.flush();
        }
    }

    @Command(description = "Print the last events that match among the newest 10,000, and then each new one.")
    void tail(
            @Option(
                            names = {"-n", "--lines"},
                            paramLabel = "N",
                            defaultValue = "10",
                            description = "How many past events to print. Default: 10.")
                    int past,
            @Mixin EventQuery query,
            @Mixin Format format) {
        Predicate<AuditEvent> wanted = query.toQuery(Instant.now()).toPredicate();
        withJournal(journal -> {
            // Looking far back for a rare kind is what a search is for.
            long from = new Bookmarks(journal).head().link().sequence() - Math.max(10_000, past);
            try (JournalReader reader = new JournalReader(journal, from)) {
                ArrayDeque<StoredEvent> last = new ArrayDeque<>();
                read(reader, wanted, event -> {
                    last.add(event);
                    if (last.size() > past) {
                        last.remove();
                    }
                });
                last.forEach(event -> print(event, format));
                // It also flushes, and tells when whoever reads the output has gone.
                while (!out.checkError()) {
                    LockSupport.parkNanos(POLL.toNanos());
                    reader.refresh();
                    read(reader, wanted, event -> print(event, format));
                }
            }
        });
    }

    @Command(
            description = "Check the journal's hash chain, and name each place where it is broken. Fails if "
                    + "there is any.")
    void verify(@Mixin Format format) {
        withJournal(journal -> {
            Verifier.Report report = Verifier.verify(journal);
            if (format.json) {
                ObjectNode json = JsonNodeFactory.instance
                        .objectNode()
                        .put("intact", report.faults().isEmpty())
                        .put("events", report.events())
                        .put("sequence", report.head().sequence())
                        .put("hash", report.head().hash());
                report.faults().forEach(json.putArray("faults")::add);
                out.println(json);
            } else if (report.faults().isEmpty()) {
                out.println("The journal is intact. Events: " + report.events() + ". The last is number "
                        + report.head().sequence() + ", with the hash "
                        + report.head().hash() + ".");
            } else {
                report.faults().forEach(out::println);
            }
            if (!report.faults().isEmpty()) {
                throw new Failure("The journal is not as it was written. First: "
                        + report.faults().get(0) + ". Compare it with a provider's copy.");
            }
        });
    }

    private interface JournalWork {
        void run(AuditDirectory journal) throws IOException;
    }

    private void withJournal(JournalWork work) {
        try {
            work.run(AuditDirectory.under(target().data().root()));
        } catch (IOException e) {
            throw new Failure(
                    "Cannot read the audit journal: " + IoErrors.describe(e)
                            + ". Run this as the node's user, and name its directory with --data.",
                    e);
        } finally {
            out.flush();
        }
    }

    private static void read(JournalReader reader, Predicate<AuditEvent> wanted, Consumer<StoredEvent> action)
            throws IOException {
        for (JournalReader.Line line = reader.next(); line != null; line = reader.next()) {
            StoredEvent stored = line.event();
            if (stored == null) {
                System.err.println(
                        "corvid: " + line.place() + " is damaged, and was left out. See 'corvid audit verify'.");
            } else if (wanted.test(stored.event())) {
                action.accept(stored);
            }
        }
    }

    private void print(StoredEvent stored, Format format) {
        out.println(format.json ? stored.event().toJson() : describe(stored.tree(), false));
    }

    /** Strangers choose much of the text, which must not steer the terminal or forge a line. */
    private static String describe(JsonNode event, boolean withNode) {
        JsonNode data = event.path("data");
        ObjectNode details = data.<ObjectNode>deepCopy().remove(IN_COLUMNS);
        String line = "%s  %s%-20s %s  %s%s  by %s from %s  %s"
                .formatted(
                        Instant.parse(event.path("time").asText()).truncatedTo(ChronoUnit.SECONDS),
                        withNode ? "node " + data.path("node").asText() + "  " : "",
                        event.path("type").asText(),
                        event.path("subject").asText(),
                        data.path("outcome").asText(),
                        data.path("error").isTextual()
                                ? " " + data.path("error").asText()
                                : "",
                        data.path("principal").asText(),
                        data.path("client").asText(),
                        details.isEmpty() ? "" : details);
        return SafeText.line(line);
    }
}
