package io.corvid.serde.schema;

import io.corvid.serde.schema.Definition.Language;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.avro.Schema;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/** Finds the schema that a record names, and reads the record by it. */
final class RecordReader implements AutoCloseable {
    /** Decides what the payloads of a schema become. */
    interface Decoders {
        PayloadDecoder avro(Schema writer);

        /** The texts that the schema refers to, by name, are fetched only if they are asked for. */
        PayloadDecoder json(String schema, Supplier<Map<String, String>> referenced);
    }

    private record Key(SchemaId id, @Nullable String topic) {}

    private final String part;
    private final String header;
    private final boolean subjectFollowsTopic;
    private final Decoders decoders;
    private final Cache<Key, PayloadDecoder> known;
    private final Registry registry;

    RecordReader(Settings settings, Decoders decoders) {
        part = settings.part();
        header = SchemaId.header(part);
        subjectFollowsTopic = settings.strategy() == SubjectStrategy.TOPIC;
        this.decoders = decoders;
        known = new Cache<>(settings.cacheSize(), Cache.FOR_EVER);
        registry = new Registry(settings);
    }

    @Nullable
    Object read(@Nullable String topic, @Nullable Headers headers, byte[] data) {
        SchemaId id = null;
        try {
            ByteBuffer payload = ByteBuffer.wrap(data);
            Header named = headers == null ? null : headers.lastHeader(header);
            id = SchemaId.read(named == null || named.value() == null ? payload : ByteBuffer.wrap(named.value()));
            Key key = new Key(id, topic);
            return known.get(key, () -> decoder(key)).decode(payload);
        } catch (IOException | RuntimeException e) {
            throw Failures.explain("Cannot read a " + part + " of topic " + topic + (id == null ? "" : " by " + id), e);
        }
    }

    private PayloadDecoder decoder(Key key) {
        String topic = key.topic();
        Registry.Registered found = topic != null && subjectFollowsTopic
                ? registry.fetch(key.id(), SubjectStrategy.TOPIC.subject(topic, part, null))
                : registry.fetchFor(key.id(), topic);
        Definition schema = found.definition();
        Supplier<Map<String, String>> referenced = () -> registry.resolve(schema.references());
        return schema.language() == Language.AVRO
                ? decoders.avro(
                        AvroSchemas.parse(schema.text(), referenced.get().values()))
                : decoders.json(schema.text(), referenced);
    }

    @Override
    public void close() {
        registry.close();
    }
}
