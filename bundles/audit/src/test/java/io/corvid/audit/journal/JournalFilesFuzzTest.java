package io.corvid.audit.journal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.api.audit.Act;
import io.corvid.fuzzing.Budget;
import io.corvid.fuzzing.FuzzTarget;
import io.corvid.fuzzing.Input;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Whatever the audit's files hold, but a later format, a node starts on them, and what it then records can be read.
 *
 * <p>An input is a segment's name, that segment, head.json and the intents, with a zero byte after each.
 */
class JournalFilesFuzzTest implements FuzzTarget {
    private static final Act NEXT = Act.of("topic.create", "next");
    private static final Budget BUDGET = new Budget(8 << 20);

    @Override
    public List<Input> seeds() throws IOException {
        List<Act> acts = Stream.of("a", "b")
                .map(topic -> Act.of("topic.create", topic).with(Intents.REQUEST, "r"))
                .toList();
        try (ScratchJournal scratch = ScratchJournal.create();
                Journal journal = new Journal(scratch.audit(), Link.ORIGIN);
                Intents intents = new Intents(scratch.audit())) {
            AuditDirectory audit = scratch.audit();
            intents.begin(Stream.of("r", "s")
                    .map(id -> new Intents.Intent(id, Instant.EPOCH, 0, acts))
                    .toList());
            intents.end(List.of("s"));
            journal.append(acts.subList(0, 1), "test", Instant.EPOCH);
            new Bookmarks(audit).save(new Bookmarks.Head(journal.head(), "cluster"));
            journal.append(List.of(Act.of(Journal.TRIM, "").with(Journal.TRIMMED_THROUGH, 0)), "test", Instant.EPOCH);
            StringBuilder files = new StringBuilder(Segment.digits(1));
            for (Path file : List.of(Segment.in(audit.journal(), 1).file(), audit.head(), audit.intents())) {
                files.append('\0').append(Files.readString(file));
            }
            return List.of(
                    Input.of(files.toString(), 0),
                    Input.of(files.toString(), 1),
                    Input.of(Segment.digits(Long.MAX_VALUE / 2), 0),
                    Input.of("\0\0" + Files.readString(audit.head()), 0));
        }
    }

    @Override
    public void check(Input input) throws Exception {
        boolean rehash = input.flag();
        String[] files = (new String(input.rest(), ISO_8859_1) + "\0\0\0\0").split("\0", -1);
        try (ScratchJournal scratch = ScratchJournal.create()) {
            AuditDirectory audit = scratch.audit();
            if (files[0].matches("\\w{1,30}")) {
                String segment = Stream.of(files[1].split("\n", -1))
                        .map(line -> rehash ? ScratchJournal.rehashed(line) : line)
                        .collect(joining("\n"));
                Files.writeString(audit.journal().resolve(files[0] + ".log"), segment, ISO_8859_1);
            }
            Files.writeString(audit.head(), files[2], ISO_8859_1);
            Files.writeString(audit.intents(), files[3], ISO_8859_1);
            try {
                BUDGET.spendOn(() -> Verifier.verify(audit));
                Link head = startAndRecord(audit);

                assertThat(scratch.events()).last().isNotNull().satisfies(event -> {
                    assertThat(event.link()).isEqualTo(head);
                    assertThat(event.event().subject()).isEqualTo(NEXT.subject());
                });
            } catch (IOException e) {
                assertThat(e).hasMessageEndingWith("was written by a later release");
            }
        }
    }

    /** As a node does, which first records what a crash left open. */
    private static Link startAndRecord(AuditDirectory audit) throws IOException {
        try (Journal journal = new Journal(audit, new Bookmarks(audit).head().link());
                Intents intents = new Intents(audit)) {
            List<Act> acts = new ArrayList<>();
            intents.open().forEach(intent -> acts.addAll(intent.acts()));
            acts.add(NEXT);
            journal.append(acts, "test", Instant.EPOCH);
            return journal.head();
        }
    }
}
