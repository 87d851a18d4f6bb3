package io.corvid.audit.journal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** An audit directory that lasts for one of the fuzzer's inputs. */
record ScratchJournal(AuditDirectory audit) implements Closeable {
    static ScratchJournal create() throws IOException {
        AuditDirectory audit = new AuditDirectory(Files.createTempDirectory("corvid-journal"));
        audit.create();
        return new ScratchJournal(audit);
    }

    /** Null stands for a damaged line. */
    List<StoredEvent> events() throws IOException {
        List<StoredEvent> events = new ArrayList<>();
        try (JournalReader reader = new JournalReader(audit, 0)) {
            for (JournalReader.Line line = reader.next(); line != null; line = reader.next()) {
                events.add(line.event());
            }
        }
        return events;
    }

    /** Gives a line the hash of what it now says. It has a character for each byte, and no end. */
    static String rehashed(String line) {
        return line.length() <= Link.HASH_LENGTH
                ? line
                : Link.hashOf(line.getBytes(ISO_8859_1), Link.HASH_LENGTH + 1) + line.substring(Link.HASH_LENGTH);
    }

    @Override
    public void close() throws IOException {
        try (Stream<Path> files = Files.walk(audit.root())) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
