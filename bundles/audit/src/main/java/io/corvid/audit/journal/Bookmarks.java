package io.corvid.audit.journal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Small files that say how far the journal and each provider have come. They are not synced: one that a power cut
 * has emptied only means that events are offered again.
 */
public final class Bookmarks {
    private static final int FORMAT = 1;
    private static final String SUFFIX = ".json";

    /** The last event known to be written, and the cluster that the node was then of. */
    public record Head(Link link, @Nullable String cluster) {}

    /** The last event that a provider has stored or had no use for. */
    public record Cursor(String bundle, long sequence) {}

    private final AuditDirectory audit;

    public Bookmarks(AuditDirectory audit) {
        this.audit = audit;
    }

    public Head head() throws IOException {
        if (!Files.exists(audit.head())) {
            return new Head(Link.ORIGIN, null);
        }
        JsonNode head = read(audit.head());
        Link link = new Link(head.path("sequence").asLong(), head.path("hash").asText(Link.ORIGIN.hash()));
        // No event has such a number, and a segment that was named after the next would never be found.
        boolean impossible = link.sequence() < 0 || link.sequence() > Long.MAX_VALUE / 2;
        return new Head(impossible ? Link.ORIGIN : link, head.path("cluster").textValue());
    }

    public void save(Head head) throws IOException {
        write(
                audit.head(),
                format().put("sequence", head.link().sequence())
                        .put("hash", head.link().hash())
                        .put("cluster", head.cluster()));
    }

    /** By the providers' names. */
    public Map<String, Cursor> cursors() throws IOException {
        Map<String, Cursor> cursors = new TreeMap<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(audit.cursors(), "*" + SUFFIX)) {
            for (Path file : files) {
                String name = file.getFileName().toString();
                JsonNode cursor = read(file);
                cursors.put(
                        name.substring(0, name.length() - SUFFIX.length()),
                        new Cursor(
                                cursor.path("bundle").asText(),
                                cursor.path("sequence").asLong()));
            }
        }
        return cursors;
    }

    public void save(String provider, Cursor cursor) throws IOException {
        write(
                audit.cursors().resolve(provider + SUFFIX),
                format().put("bundle", cursor.bundle()).put("sequence", cursor.sequence()));
    }

    public void delete(String provider) throws IOException {
        Files.deleteIfExists(audit.cursors().resolve(provider + SUFFIX));
    }

    /** Keeps a copy of a damaged line, which outlives its segment. */
    public void setAside(JournalReader.Line line) throws IOException {
        Files.createDirectories(audit.damaged());
        Files.write(
                audit.damaged().resolve(line.file().getFileName() + "." + line.number()),
                line.bytes().array());
    }

    /** Says how many lines have been set aside and where, if any have. */
    public Optional<String> damage() {
        String[] copies = audit.damaged().toFile().list();
        return copies == null || copies.length == 0
                ? Optional.empty()
                : Optional.of("Damaged records set aside in " + audit.damaged() + ": " + copies.length + ".");
    }

    private static ObjectNode format() {
        return Json.MAPPER.createObjectNode().put("format", FORMAT);
    }

    private static JsonNode read(Path file) throws IOException {
        JsonNode content = Json.parse(Files.readAllBytes(file), 0);
        if (content.path("format").asInt() > FORMAT) {
            throw new IOException(file + " was written by a later release");
        }
        return content;
    }

    private static void write(Path file, ObjectNode content) throws IOException {
        Path draft = Files.write(file.resolveSibling(file.getFileName() + ".new"), Json.bytes(content));
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }
}
