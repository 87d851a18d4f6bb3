package io.corvid.audit.journal;

import com.fasterxml.jackson.databind.JsonNode;
import io.corvid.api.audit.Act;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The changes that have begun and not ended, on disk. They are kept apart from the events, so that each change is one
 * event, and so that requests that are then denied take no room in the journal. One thread at a time may use it.
 */
public final class Intents implements Closeable {
    /** The detail that the events of one request share. */
    public static final String REQUEST = "request";

    private static final int LONGEST_LINE = 256 << 20;
    private static final long REWRITE_AT_BYTES = 4 << 20;

    /**
     * The acts of one request.
     *
     * @param after the last event in the journal when it began
     */
    public record Intent(String id, Instant begun, long after, List<Act> acts) {}

    private final Path path;
    private final Map<String, Intent> open = new LinkedHashMap<>();
    private AppendFile file;
    private long rewriteAt = REWRITE_AT_BYTES;

    /** What the last process left open is open again, but for the acts whose outcomes reached the journal. */
    public Intents(AuditDirectory audit) throws IOException {
        path = audit.intents();
        file = new AppendFile(path, Files.exists(path) ? load() : 0);
        if (!open.isEmpty()) {
            dropRecorded(audit);
        }
    }

    private long load() throws IOException {
        try (LineFile lines = new LineFile(path, LONGEST_LINE)) {
            for (byte[] line = lines.next(); line != null; line = lines.next()) {
                JsonNode entry = Segment.isHeader(path, line) ? Json.MAPPER.missingNode() : Json.parse(line, 0);
                open.remove(entry.path("ended").asText());
                if (entry.has("acts")) {
                    open.put(entry.path("id").asText(), intent(entry));
                }
            }
            return lines.position();
        }
    }

    private static Intent intent(JsonNode entry) {
        List<Act> acts = new ArrayList<>();
        for (JsonNode stored : entry.path("acts")) {
            Act act =
                    Act.of(stored.path("type").asText(), stored.path("subject").asText());
            for (Map.Entry<String, JsonNode> detail : stored.path("data").properties()) {
                act = act.with(detail.getKey(), Json.MAPPER.convertValue(detail.getValue(), Object.class));
            }
            acts.add(act);
        }
        Instant begun = Instant.ofEpochMilli(entry.path("begun").asLong());
        return new Intent(entry.path("id").asText(), begun, entry.path("after").asLong(), acts);
    }

    /** A crash may come between an outcome and the note here that says so. */
    private void dropRecorded(AuditDirectory audit) throws IOException {
        Map<List<String>, Integer> recorded = new HashMap<>();
        long from = open.values().stream().mapToLong(Intent::after).min().orElseThrow() + 1;
        try (JournalReader journal = new JournalReader(audit, from)) {
            for (JournalReader.Line line = journal.next(); line != null; line = journal.next()) {
                StoredEvent stored = line.event();
                if (stored != null && open.containsKey(stored.detail(REQUEST).asText())) {
                    recorded.merge(
                            List.of(
                                    stored.detail(REQUEST).asText(),
                                    stored.event().subject()),
                            1,
                            Integer::sum);
                }
            }
        }
        open.replaceAll((id, intent) -> new Intent(
                id,
                intent.begun(),
                intent.after(),
                intent.acts().stream()
                        .filter(act -> recorded.merge(List.of(id, act.subject()), -1, Integer::sum) < 0)
                        .toList()));
    }

    /** Oldest first. */
    public List<Intent> open() {
        return List.copyOf(open.values());
    }

    /** Returns when all are on disk. */
    public void begin(List<Intent> intents) throws IOException {
        file.append(lines(intents.stream().map(Intents::entry)), true);
        intents.forEach(intent -> open.put(intent.id(), intent));
    }

    /** Call once their outcomes are on disk. */
    public void end(Collection<String> ids) throws IOException {
        ids.forEach(open::remove);
        if (open.isEmpty()) {
            file.clear();
        } else if (file.size() > rewriteAt) {
            rewrite();
        } else {
            file.append(lines(ids.stream().map(id -> Map.of("ended", id))), false);
        }
    }

    private void rewrite() throws IOException {
        Path draft = path.resolveSibling(path.getFileName() + ".new");
        long size;
        try (AppendFile fresh = new AppendFile(draft, 0)) {
            fresh.append(lines(open.values().stream().map(Intents::entry)), true);
            size = fresh.size();
        }
        Files.move(draft, path, StandardCopyOption.ATOMIC_MOVE);
        file.close();
        file = new AppendFile(path, size);
        rewriteAt = REWRITE_AT_BYTES + 2 * size;
    }

    private static Map<String, Object> entry(Intent intent) {
        List<Map<String, Object>> acts = intent.acts().stream()
                .map(act -> Map.of("type", act.type(), "subject", act.subject(), "data", act.data()))
                .toList();
        return Map.of("id", intent.id(), "begun", intent.begun().toEpochMilli(), "after", intent.after(), "acts", acts);
    }

    private static byte[] lines(Stream<? extends Map<String, ?>> entries) {
        ByteArrayOutputStream lines = new ByteArrayOutputStream();
        entries.forEach(entry -> {
            lines.writeBytes(Json.bytes(entry));
            lines.write('\n');
        });
        return lines.toByteArray();
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
