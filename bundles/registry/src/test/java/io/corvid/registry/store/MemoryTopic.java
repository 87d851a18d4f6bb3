package io.corvid.registry.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.corvid.registry.avro.AvroFormat;
import io.corvid.registry.model.Catalog;
import io.corvid.registry.model.Content;
import io.corvid.registry.model.Subject;
import io.corvid.registry.model.Version;
import io.corvid.registry.rules.Draft;
import io.corvid.registry.rules.Registration;
import io.corvid.registry.rules.Resolution;
import io.corvid.registry.rules.Rules;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** A registry on a list of records, which can be compacted and replayed. */
public final class MemoryTopic {
    private record Stored(long offset, Replay.Entry entry) {}

    private final List<Stored> log = new ArrayList<>();
    private long nextOffset;
    private Catalog catalog;
    private Replay replay;
    private Rules rules;

    public MemoryTopic() {
        restart();
    }

    public Catalog catalog() {
        return catalog;
    }

    public Rules rules() {
        return rules;
    }

    public void restart() {
        catalog = new Catalog();
        replay = new Replay(catalog);
        rules = Rules.of(
                catalog,
                List.of(new AvroFormat()),
                InstantSource.fixed(Instant.EPOCH),
                () -> new UUID(nextOffset << 32, 0));
        log.forEach(this::read);
    }

    /** As Kafka's cleaner leaves it once tombstones have expired. */
    public void compact() {
        Map<ByteBuffer, Stored> last = new HashMap<>();
        log.forEach(stored -> last.put(stored.entry().key(), stored));
        log.removeIf(stored ->
                last.get(stored.entry().key()) != stored || stored.entry().value() == null);
    }

    /** Single quotes stand for double ones. */
    public void append(String key, String value) {
        append(new Replay.Entry(bytes(key), value == null ? null : bytes(value)));
    }

    private static ByteBuffer bytes(String text) {
        return ByteBuffer.wrap(text.replace('\'', '"').getBytes(UTF_8));
    }

    public <T> T commit(Resolution<T> resolution) {
        resolution.changes().stream()
                .flatMap(change -> replay.entriesOf(change).stream())
                .toList()
                .forEach(this::append);
        return resolution.answer();
    }

    public Registration.Result offer(String subject, String schema) {
        Draft draft = new Draft(new Content("AVRO", schema, List.of(), null, null), 0, 0, false);
        return commit(rules.registration().register(Subject.parse(subject), draft, false, "User:producer"));
    }

    public Version register(String subject, String schema) {
        return ((Registration.Registered) offer(subject, schema)).version();
    }

    /** Each as key=value. */
    public List<String> records() {
        return log.stream()
                .map(stored ->
                        text(stored.entry().key()) + "=" + text(stored.entry().value()))
                .toList();
    }

    private static String text(ByteBuffer bytes) {
        return bytes == null ? null : new String(bytes.array(), UTF_8).replace('"', '\'');
    }

    private void append(Replay.Entry entry) {
        Stored stored = new Stored(nextOffset++, entry);
        log.add(stored);
        read(stored);
    }

    private void read(Stored stored) {
        ByteBuffer value = stored.entry().value();
        replay.read(stored.entry().key().array(), value == null ? null : value.array(), stored.offset(), 0);
    }
}
