package io.corvid.s3.archive.node;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.s3.archive.record.Definition;
import io.corvid.s3.archive.restore.Claim;
import io.corvid.s3.archive.restore.Request;
import io.corvid.transfer.journal.Changes;
import io.corvid.transfer.journal.Entries;
import io.corvid.transfer.journal.Shelf;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** What a release has written to the journal must be read by every later one. */
class JournalFormatTest {
    private static <T> void assertStored(Shelf<T> shelf, String key, T value, String json) throws IOException {
        Map<String, String> stored = Map.of(key, "1 " + json);
        assertThat(Entries.of(stored, "journal").get(shelf, "a")).contains(value);
        assertThat(Changes.unconditional().put(shelf, "a", value).texts()).isEqualTo(stored);
    }

    @Test
    void anArchive() throws IOException {
        assertStored(
                Shelves.ARCHIVE, "archive/a", new Definition("o.*", 1000), "{\"topics\":\"o.*\",\"flushMs\":1000}");
    }

    @Test
    void aPauseAndARestart() throws IOException {
        assertStored(Shelves.PAUSED, "paused/a", 5L, "5");
        assertStored(Shelves.RESTART, "restart/a", "R", "\"R\"");
    }

    @Test
    void anOrderAndItsProgress() throws IOException {
        Request request = new Request(
                "o.*",
                Set.of("ID"),
                Map.of("o", "p"),
                "r.",
                5L,
                Map.of("k", "v"),
                Request.Acls.ALL,
                Set.of(Request.Flag.APPEND));
        assertStored(Shelves.ORDER, "restore/a", new Shelves.Order("O", "node-1", 3, request, "lz4"), """
                {"id":"O","node":"node-1","time":3,"request":{"topics":"o.*","topicIds":["ID"],"renames":{"o":"p"},\
                "prefix":"r.","until":5,"settings":{"k":"v"},"acls":"ALL","flags":["APPEND"]},"compression":"lz4"}""");
        assertStored(
                Shelves.PROGRESS,
                "progress/a",
                new Shelves.Progress("O", 4, Shelves.Stage.FAILED, 1, 2, "why", List.of("w")),
                """
                {"order":"O","time":4,"stage":"FAILED","written":1,"total":2,"trouble":"why","warnings":["w"]}""");
    }

    @Test
    void aClaim() throws IOException {
        Claim claim = new Claim(
                new Claim.Origin("A", "S"),
                "T",
                List.of(3L),
                List.of(new Claim.Mark(2, 5, 9)),
                Map.of("k", "v"),
                Claim.Guarded.DONE,
                false,
                Set.of("g"));
        assertStored(Claim.SHELF, "claim/a", claim, """
                {"origin":{"archive":"A","topic":"S"},"targetId":"T","bases":[3],\
                "marks":[{"count":2,"offset":5,"sourceOffset":9}],"settings":{"k":"v"},\
                "guarded":"DONE","finished":false,"groups":["g"]}""");
    }
}
