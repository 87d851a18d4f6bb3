package io.corvid.audit.journal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.api.audit.Act;
import io.corvid.fuzzing.Budget;
import io.corvid.fuzzing.FuzzTarget;
import io.corvid.fuzzing.Input;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/**
 * An input is a list of edits by someone who can make hashes, and who leaves head.json alone. If the journal then
 * verifies, they have done no more than docs/audit.md admits: added events at the end, and removed the oldest under a
 * record of trimming.
 */
class ChangedJournalFuzzTest implements FuzzTarget {
    private static final int EVENTS = 6;
    private static final int MOST_EDITS = 12;
    private static final Budget BUDGET = new Budget(2 << 20);

    private enum Edit {
        REMOVE,
        SWAP,
        REPEAT,
        OVERWRITE,
        OVERWRITE_AND_REHASH,
        FORGE,
        FORGE_TRIM
    }

    private final List<String> written = new ArrayList<>();
    private final List<Link> links = new ArrayList<>(List.of(Link.ORIGIN));

    ChangedJournalFuzzTest() {
        for (int i = 0; i < EVENTS; i++) {
            written.add(line(Act.of("topic.create", "t" + i), links.get(i)));
            links.add(new Link(i + 1, written.get(i).substring(0, Link.HASH_LENGTH)));
        }
    }

    private static String line(Act act, Link previous) {
        return new String(StoredEvent.line(act, "test", Instant.EPOCH, previous), ISO_8859_1).strip();
    }

    @Override
    public List<Input> seeds() {
        return Stream.concat(
                        Stream.of(Input.of("", 3)),
                        Stream.of(Edit.values()).map(edit -> Input.of("x", 3, edit.ordinal(), 2, 1, 1)))
                .toList();
    }

    @Override
    public void check(Input input) throws Exception {
        int firstSegment = input.choice(256);
        List<String> lines = new ArrayList<>(written);
        for (int i = 0; i < MOST_EDITS && input.hasMore() && !lines.isEmpty(); i++) {
            edit(lines, input);
        }
        try (ScratchJournal journal = ScratchJournal.create()) {
            store(journal.audit(), lines, firstSegment % (lines.size() + 1));

            Verifier.Report report = BUDGET.spendOn(() -> Verifier.verify(journal.audit()));

            if (lines.equals(written)) {
                assertThat(report).isEqualTo(new Verifier.Report(EVENTS, links.get(EVENTS), List.of()));
            } else if (report.faults().isEmpty()) {
                holdsTheNewestAsWritten(journal.events());
            }
        }
    }

    private void holdsTheNewestAsWritten(List<StoredEvent> events) {
        List<Link> old = events.stream()
                .map(StoredEvent::link)
                .filter(link -> link.sequence() <= EVENTS)
                .toList();
        int removed = Math.max(0, EVENTS - old.size());

        assertThat(old).isEqualTo(links.subList(1 + removed, 1 + EVENTS));
        if (removed > 0) {
            assertThat(events)
                    .anyMatch(event -> event.detail(Journal.TRIMMED_THROUGH).asLong() >= removed);
        }
    }

    private void edit(List<String> lines, Input input) {
        Edit edit = Edit.values()[input.choice(Edit.values().length)];
        int at = input.choice(lines.size());
        switch (edit) {
            case REMOVE -> lines.remove(at);
            case SWAP -> Collections.swap(lines, at, input.choice(lines.size()));
            case REPEAT -> lines.add(input.choice(lines.size() + 1), lines.get(at));
            case OVERWRITE -> lines.set(at, overwritten(lines.get(at), input));
            case OVERWRITE_AND_REHASH -> lines.set(at, ScratchJournal.rehashed(overwritten(lines.get(at), input)));
            case FORGE -> lines.add(at, line(Act.of("topic.delete", "t"), links.get(input.choice(links.size()))));
            case FORGE_TRIM -> {
                Act trim = Act.of(Journal.TRIM, "journal").with(Journal.TRIMMED_THROUGH, input.choice(2 * EVENTS));
                lines.add(at + 1, line(trim, links.get(input.choice(links.size()))));
            }
        }
    }

    private static String overwritten(String line, Input input) {
        int from = Math.min(line.length(), 2 * input.choice(256));
        String text = new String(input.take(input.choice(64)), ISO_8859_1);
        return line.substring(0, from) + text + line.substring(Math.min(line.length(), from + text.length()));
    }

    private void store(AuditDirectory audit, List<String> lines, int cut) throws IOException {
        List<List<String>> segments = List.of(lines.subList(0, cut), lines.subList(cut, lines.size()));
        for (int i = 0; i < segments.size(); i++) {
            Files.write(
                    Segment.in(audit.journal(), 1 + i * Math.max(1L, cut)).file(),
                    Stream.concat(Stream.of(Segment.HEADER), segments.get(i).stream())
                            .toList(),
                    ISO_8859_1);
        }
        new Bookmarks(audit).save(new Bookmarks.Head(links.get(EVENTS), null));
    }
}
