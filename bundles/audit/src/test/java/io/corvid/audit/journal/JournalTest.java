package io.corvid.audit.journal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corvid.api.audit.Act;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JournalTest {
    private static final Instant NOW = Instant.parse("2027-01-01T00:00:00Z");

    private AuditDirectory audit;
    private Path segment;

    @BeforeEach
    void writeFiveEvents(@TempDir Path data) throws IOException {
        audit = AuditDirectory.under(data);
        audit.create();
        segment = Segment.in(audit.journal(), 1).file();
        append("a", "b", "c", "d", "e");
    }

    private Journal open() throws IOException {
        return new Journal(audit, new Bookmarks(audit).head().link());
    }

    private void append(String... topics) throws IOException {
        try (Journal journal = open()) {
            journal.append(
                    Stream.of(topics)
                            .map(topic -> Act.of("topic.create", topic))
                            .toList(),
                    "test",
                    NOW);
            new Bookmarks(audit).save(new Bookmarks.Head(journal.head(), null));
        }
    }

    /** Line 0 is the header, so that an event's number is its index. */
    private List<String> faultsAfter(Consumer<List<String>> tampering) throws IOException {
        List<String> lines = new ArrayList<>(Files.readAllLines(segment));
        tampering.accept(lines);
        Files.write(segment, lines);
        return faults();
    }

    private List<String> faults() throws IOException {
        return Verifier.verify(audit).faults().stream()
                .map(fault -> fault.replace(segment + " ", ""))
                .toList();
    }

    private static String rehashed(String line) {
        return Link.hashOf(line.getBytes(UTF_8), Link.HASH_LENGTH + 1) + line.substring(Link.HASH_LENGTH);
    }

    @ParameterizedTest
    @CsvSource({"-9, 0", "23, 0", "25, 5", "999, 5"})
    void aSearchSkipsOnlySegmentsThatEndedADayBeforeItsStart(int hours, long skipped) throws IOException {
        Path next = Files.createFile(Segment.in(audit.journal(), 6).file());
        Files.setLastModifiedTime(segment, FileTime.from(NOW));
        Files.setLastModifiedTime(next, FileTime.from(NOW.plusSeconds(3600 * 48)));

        assertThat(JournalReader.lastBefore(audit, NOW.plusSeconds(3600L * hours)))
                .isEqualTo(skipped);
    }

    @Test
    void anEditIsNamed() throws IOException {
        assertThat(faultsAfter(lines -> lines.set(3, lines.get(3).replace("\"c\"", "\"x\""))))
                .containsExactly("line 4: event 3 was edited or is damaged");
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 5})
    void anEditWithANewHashIsNamed(int event) throws IOException {
        assertThat(faultsAfter(
                        lines -> lines.set(event, rehashed(lines.get(event).replace("create", "delete")))))
                .singleElement()
                .asString()
                .contains("event " + event, "its hash with it");
    }

    @ParameterizedTest
    @CsvSource({
        "1, before line 2: event 1 was removed",
        "3, before line 4: event 3 was removed",
        "5, at the end: event 5 was removed"
    })
    void aRemovalIsNamed(int event, String fault) throws IOException {
        assertThat(faultsAfter(lines -> lines.remove(event))).containsExactly(fault);
    }

    @Test
    void aRemovalFromTheEndStaysVisibleAfterMoreIsWritten() throws IOException {
        faultsAfter(lines -> lines.remove(5));

        append("f");

        assertThat(faults()).containsExactly("before line 6: event 5 was removed");
    }

    @Test
    void aChangeOfOrderAndARepeatAreNamed() throws IOException {
        assertThat(faultsAfter(lines -> Collections.swap(lines, 2, 3)))
                .containsExactly("line 4: event 2 is out of order");
        assertThat(faultsAfter(lines -> lines.add(lines.get(1)))).contains("line 7: event 1 is repeated");
    }

    @Test
    void aLastWriteThatIsTornAnywhereIsDropped() throws IOException {
        byte[] whole = Files.readAllBytes(segment);
        byte[] head = Files.readAllBytes(audit.head());
        byte[] next = StoredEvent.line(
                Act.of("topic.create", "Топик"),
                "test",
                NOW,
                new Bookmarks(audit).head().link());
        for (int length = 1; length < next.length; length += 13) {
            Files.write(audit.head(), head);
            Files.write(Files.write(segment, whole), Arrays.copyOf(next, length), StandardOpenOption.APPEND);
            assertThat(faults()).isEmpty();

            append("f");

            assertThat(faults()).isEmpty();
            assertThat(Verifier.verify(audit).events()).isEqualTo(6);
        }
    }

    @Test
    void theChainGoesOnAfterACrashThatLeftTheHeadBehindAndANewSegmentEmpty() throws IOException {
        Files.delete(audit.head());
        Files.createFile(Segment.in(audit.journal(), 6).file());

        append("f");

        assertThat(faults()).isEmpty();
        assertThat(Verifier.verify(audit).head().sequence()).isEqualTo(6);
    }

    @ParameterizedTest
    @ValueSource(longs = {-5, Long.MAX_VALUE})
    void aHeadWithAnImpossibleNumberHidesNoLaterEvent(long sequence) throws IOException {
        Files.delete(segment);
        new Bookmarks(audit).save(new Bookmarks.Head(new Link(sequence, "hash"), null));

        append("f");

        assertThat(Verifier.verify(audit).events()).isOne();
    }

    @Test
    void aFileWhoseNumberNoEventCanHaveIsNoSegment() throws IOException {
        Files.createFile(audit.journal().resolve("09999999999999999999.log"));

        append("f");

        assertThat(faults()).isEmpty();
        assertThat(Verifier.verify(audit).events()).isEqualTo(6);
    }

    @Test
    void aTrimIsToldFromARemoval() throws IOException {
        try (Journal journal = open()) {
            journal.roll();
            journal.deleteThrough(5);
            journal.append(List.of(Act.of("topic.create", "f")), "test", NOW);
            assertThat(faults()).singleElement().asString().endsWith("events 1 to 5 were removed");

            journal.append(List.of(Act.of(Journal.TRIM, "journal").with(Journal.TRIMMED_THROUGH, 5)), "test", NOW);
            assertThat(faults()).isEmpty();
        }
    }

    @Test
    void aTrimExcusesNoGapBehindEventsThatAreStillThere() throws IOException {
        try (Journal journal = open()) {
            journal.append(List.of(Act.of(Journal.TRIM, "journal").with(Journal.TRIMMED_THROUGH, 3)), "test", NOW);
        }

        // With the event after it gone, no hash vouches for the forged one.
        assertThat(faultsAfter(lines -> {
                    lines.set(2, rehashed(lines.get(2).replace("create", "delete")));
                    lines.remove(3);
                }))
                .containsExactly("before line 4: event 3 was removed");
    }

    @Test
    void aLaterFormatIsRefusedAndLeftAlone() throws IOException {
        Files.writeString(segment, "corvid-audit 2\nhalf");

        assertThatThrownBy(this::open).hasMessageContaining("a later release");
        assertThat(segment).hasContent("corvid-audit 2\nhalf");
    }

    @Test
    void onlyWhatHasNoOutcomeInTheJournalIsOpenAfterACrash() throws IOException {
        List<Act> acts = Stream.of("x", "y")
                .map(topic -> Act.of("topic.create", topic)
                        .with(Intents.REQUEST, "r1")
                        .with("partitions", 3))
                .toList();
        try (Intents intents = new Intents(audit);
                Journal journal = open()) {
            intents.begin(List.of(new Intents.Intent("r1", NOW, 5, acts), new Intents.Intent("r2", NOW, 5, acts)));
            intents.end(List.of("r2"));
            journal.append(acts.subList(0, 1), "test", NOW);
        }

        try (Intents intents = new Intents(audit)) {
            assertThat(intents.open()).containsExactly(new Intents.Intent("r1", NOW, 5, acts.subList(1, 2)));
        }
    }

    /** Every later release must read these files. */
    @Test
    void formatOneIsRead() throws IOException {
        String json = "{\"specversion\":\"1.0\",\"id\":\"i\",\"time\":\"2027-01-01T00:00:00Z\","
                + "\"source\":\"s\",\"type\":\"topic.create\","
                + "\"subject\":\"a\",\"sequence\":\"00000000000000000001\",\"previoushash\":\"" + "0".repeat(64)
                + "\",\"data\":{\"principal\":\"User:a\",\"outcome\":\"success\"}}";
        String hash = Link.hashOf(json.getBytes(UTF_8), 0);
        Files.writeString(segment, "corvid-audit 1\n" + hash + " " + json + "\n");
        Files.writeString(audit.head(), "{\"format\":1,\"sequence\":1,\"hash\":\"" + hash + "\",\"cluster\":\"c\"}");
        Files.writeString(audit.cursors().resolve("siem.json"), "{\"format\":1,\"bundle\":\"a.b\",\"sequence\":1}");
        Files.writeString(
                audit.intents(),
                "corvid-audit 1\n{\"id\":\"r\",\"begun\":0,\"after\":1,"
                        + "\"acts\":[{\"type\":\"t\",\"subject\":\"b\",\"data\":{}}]}\n");

        assertThat(Verifier.verify(audit)).isEqualTo(new Verifier.Report(1, new Link(1, hash), List.of()));
        assertThat(new Bookmarks(audit).head().cluster()).isEqualTo("c");
        assertThat(new Bookmarks(audit).cursors()).isEqualTo(Map.of("siem", new Bookmarks.Cursor("a.b", 1)));
        try (Intents intents = new Intents(audit)) {
            assertThat(intents.open().get(0).acts()).containsExactly(Act.of("t", "b"));
        }
    }
}
