package io.corvid.serde.schema;

import io.corvid.serde.schema.Definition.Language;
import io.corvid.serde.schema.Registry.Registered;
import io.corvid.serde.schema.internal.Reference;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/** Chooses a value's registered schema, and writes the value with that schema's id. */
final class RecordWriter implements AutoCloseable {
    private record Key(String subject, @Nullable OwnSchema own) {}

    private record Plan(Registered schema, PayloadEncoder encoder) {}

    private final String part;
    private final String header;
    private final SubjectStrategy strategy;
    private final boolean idInHeader;
    private final boolean autoRegister;
    private final boolean useLatest;
    private final int fixedId;
    private final boolean removeJavaProperties;
    private final List<Reference> references;
    private final @Nullable OwnSchema configured;
    private final PayloadEncoder json;
    private final Cache<Key, Plan> plans;
    private final Registry registry;

    RecordWriter(Settings settings) {
        part = settings.part();
        header = SchemaId.header(part);
        strategy = settings.strategy();
        idInHeader = settings.idInHeader();
        autoRegister = settings.flag("auto.register.schemas", true);
        useLatest = settings.flag("use.latest.version", false);
        fixedId = settings.number("use.schema.id", -1, -1);
        removeJavaProperties = settings.flag("avro.remove.java.properties", false);
        references = settings.references();
        configured = configured(settings);
        json = JsonCodec.encoder(settings);
        plans = new Cache<>(settings.cacheSize(), useLatest ? settings.latestLifeNanos() : Cache.FOR_EVER);
        registry = new Registry(settings);
    }

    private static @Nullable OwnSchema configured(Settings settings) {
        String name = settings.part() + ".json.schema";
        String text = settings.text(name).replaceFirst("^\uFEFF", "");
        try {
            return text.isEmpty() ? null : OwnSchema.Json.of(JsonCodec.tree(text));
        } catch (SerializationException e) {
            throw new ConfigException(name + " takes a schema's text, but " + e.getMessage());
        }
    }

    /** By the configured schema, or else the one that the value carries. */
    byte[] write(String topic, @Nullable Headers headers, Object value) {
        Schema carried = configured == null ? AvroSchemas.of(value) : null;
        return write(topic, headers, value, carried == null ? configured : new OwnSchema.Avro(carried));
    }

    byte[] write(String topic, @Nullable Headers headers, Object value, @Nullable OwnSchema own) {
        try {
            Key key = new Key(strategy.subject(topic, part, own == null ? null : own.recordName()), own);
            Plan plan = plans.get(key, () -> plan(key));
            return frame(plan.schema(), plan.encoder().encode(value), headers);
        } catch (IOException | RuntimeException e) {
            throw Failures.explain("Cannot write a " + part + " for topic " + topic, e);
        }
    }

    private byte[] frame(Registered schema, byte[] payload, @Nullable Headers headers) {
        if (headers != null) {
            Header old = headers.lastHeader(header);
            byte[] guid = idInHeader ? schema.guid().bytes() : null;
            // Streams and Connect pass on the headers of the record that they read, and readers would believe those.
            // The headers of a record that is sent again are right, and can no longer be changed.
            if (!Arrays.equals(old == null ? null : old.value(), guid)) {
                headers.remove(header);
                if (idInHeader) {
                    headers.add(header, guid);
                }
            }
            if (idInHeader) {
                return payload;
            }
        }
        byte[] id = schema.id().bytes();
        return ByteBuffer.allocate(id.length + payload.length)
                .put(id)
                .put(payload)
                .array();
    }

    private Plan plan(Key key) {
        OwnSchema own = key.own();
        if (own != null && (autoRegister || (fixedId < 0 && !useLatest))) {
            Definition definition = define(own);
            return new Plan(
                    autoRegister
                            ? registry.register(key.subject(), definition)
                            : registry.lookUp(key.subject(), definition),
                    own instanceof OwnSchema.Avro avro ? AvroCodec.encoder(avro.schema()) : json);
        }
        if (fixedId < 0 && !useLatest) {
            throw new SerializationException(
                    "it is neither an Avro value nor a primitive, so it carries no schema. Set " + part
                            + ".json.schema, use.latest.version or use.schema.id");
        }
        Registered chosen = fixedId < 0
                ? registry.latest(key.subject())
                : registry.fetch(new SchemaId.Numbered(fixedId), key.subject());
        return new Plan(chosen, encoder(own, chosen.definition()));
    }

    private PayloadEncoder encoder(@Nullable OwnSchema own, Definition chosen) {
        if (chosen.language() == Language.JSON) {
            return json;
        }
        if (own instanceof OwnSchema.Json) {
            throw new SerializationException("it has a JSON Schema, and the registered schema is Avro");
        }
        Schema target = AvroSchemas.parse(
                chosen.text(), registry.resolve(chosen.references()).values());
        return own instanceof OwnSchema.Avro avro
                ? AvroCodec.encoder(avro.schema(), target)
                : AvroCodec.encoder(target);
    }

    private Definition define(OwnSchema own) {
        if (own instanceof OwnSchema.Avro avro) {
            String text = AvroSchemas.print(
                    avro.schema(), registry.resolve(references).values());
            return new Definition(
                    Language.AVRO, removeJavaProperties ? AvroSchemas.withoutJavaProperties(text) : text, references);
        }
        return new Definition(Language.JSON, ((OwnSchema.Json) own).text(), references);
    }

    @Override
    public void close() {
        registry.close();
    }
}
