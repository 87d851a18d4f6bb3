package io.corvid.serde.schema;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.avro.Conversions;
import org.apache.avro.Schema;
import org.apache.avro.SchemaCompatibility;
import org.apache.avro.SchemaNormalization;
import org.apache.avro.data.TimeConversions;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.DatumReader;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.specific.SpecificDatumReader;
import org.apache.avro.specific.SpecificDatumWriter;
import org.apache.avro.specific.SpecificRecord;
import org.apache.avro.util.Utf8;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.errors.SerializationException;
import org.jspecify.annotations.Nullable;

/** Makes the encoders and decoders of Avro payloads. A schema that is just bytes has them with no length. */
final class AvroCodec {
    private static final GenericData PLAIN = withoutFastReader(new GenericData());
    private static final GenericData LOGICAL = withConversions(withoutFastReader(new GenericData()));
    private static final SpecificData WRITING = withConversions(new SpecificData());
    private static final DecoderFactory DECODERS = new DecoderFactory().configureDecoderBufferSize(256);

    private final boolean specific;
    private final @Nullable Class<?> specificType;
    private final GenericData generic;

    AvroCodec(Settings settings) {
        String typeSetting = "specific.avro." + settings.part() + ".type";
        specificType = settings.type(typeSetting);
        if (specificType != null && !SpecificRecord.class.isAssignableFrom(specificType)) {
            throw new ConfigException(typeSetting, specificType.getName(), "Name a class that Avro has generated");
        }
        specific = specificType != null || settings.flag("specific.avro.reader", false);
        generic = settings.flag("avro.use.logical.type.converters", false) ? LOGICAL : PLAIN;
    }

    static PayloadEncoder encoder(Schema schema) {
        return value -> schema.getType() == Schema.Type.BYTES ? raw(value) : write(schema, value);
    }

    /** Avro's writer takes fields by position, so a value of another schema is first resolved as a reader would. */
    static PayloadEncoder encoder(Schema own, Schema target) {
        if (SchemaNormalization.toParsingForm(own).equals(SchemaNormalization.toParsingForm(target))) {
            return encoder(own);
        }
        SchemaCompatibility.checkReaderWriterCompatibility(target, own).getResult().getIncompatibilities().stream()
                .findFirst()
                .ifPresent(fault -> {
                    throw new SerializationException("it does not fit the registered schema at " + fault.getLocation()
                            + " (" + fault.getType() + ": " + fault.getMessage() + ")");
                });
        DatumReader<Object> resolver = new GenericDatumReader<>(own, target, PLAIN);
        PayloadEncoder encoder = encoder(target);
        return value -> encoder.encode(resolver.read(null, input(ByteBuffer.wrap(write(own, value)))));
    }

    PayloadDecoder decoder(Schema writer) {
        if (writer.getType() == Schema.Type.BYTES) {
            return AvroCodec::raw;
        }
        DatumReader<Object> reader =
                specific ? specificReader(writer) : new GenericDatumReader<>(writer, writer, generic);
        return payload -> {
            AvroBounds.check(writer, payload);
            Object value = reader.read(null, input(payload));
            return value instanceof Utf8 ? value.toString() : value;
        };
    }

    /**
     * The wrapper hides how much is left. Knowing that, Avro 1.12.2 wants room for a collection's items as the reader's
     * type, and so refuses floats that are read as doubles.
     */
    private static Decoder input(ByteBuffer datum) {
        return DECODERS.binaryDecoder(
                new DataInputStream(new ByteArrayInputStream(
                        datum.array(), datum.arrayOffset() + datum.position(), datum.remaining())),
                null);
    }

    /** A generated class reads by its own schema, whichever version wrote. */
    private DatumReader<Object> specificReader(Schema writer) {
        if (specificType != null || writer.getType() == Schema.Type.RECORD) {
            Class<?> type = specificType != null ? specificType : classOf(writer);
            return new SpecificDatumReader<>(writer, schemaOf(type, writer), SpecificData.getForClass(type));
        }
        if (writer.isUnion()) {
            Schema reader = Schema.createUnion(writer.getTypes().stream()
                    .map(branch -> branch.getType() == Schema.Type.RECORD ? schemaOf(classOf(branch), branch) : branch)
                    .toList());
            return new SpecificDatumReader<>(writer, reader, withConversions(new SpecificData()));
        }
        return new SpecificDatumReader<>(writer, writer, new SpecificData());
    }

    private static Schema schemaOf(Class<?> generated, Schema writer) {
        return ((SpecificRecord) SpecificData.newInstance(generated, writer)).getSchema();
    }

    private static Class<?> classOf(Schema record) {
        Class<?> type = new SpecificData().getClass(record);
        if (type == null || !SpecificRecord.class.isAssignableFrom(type)) {
            throw new SerializationException("there is no generated class " + record.getFullName()
                    + ". Put it on the class path, or set specific.avro.reader=false");
        }
        return type;
    }

    private static byte[] write(Schema schema, Object value) throws IOException {
        SpecificData data = value instanceof SpecificRecord ? SpecificData.getForClass(value.getClass()) : WRITING;
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        BinaryEncoder encoder = EncoderFactory.get().directBinaryEncoder(out, null);
        new SpecificDatumWriter<>(schema, data)
                .write(value instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : value, encoder);
        return out.toByteArray();
    }

    /** Copies what remains of a buffer, and leaves the buffer as it was. */
    static byte[] raw(Object value) {
        if (value instanceof ByteBuffer buffer) {
            byte[] bytes = new byte[buffer.remaining()];
            buffer.duplicate().get(bytes);
            return bytes;
        }
        return (byte[]) value;
    }

    /** The fast reader would keep every schema that it has seen. */
    private static GenericData withoutFastReader(GenericData data) {
        return data.setFastReaderEnabled(false);
    }

    private static <D extends GenericData> D withConversions(D data) {
        List.of(
                        new Conversions.DecimalConversion(),
                        new Conversions.UUIDConversion(),
                        new TimeConversions.DateConversion(),
                        new TimeConversions.TimeMillisConversion(),
                        new TimeConversions.TimeMicrosConversion(),
                        new TimeConversions.TimestampMillisConversion(),
                        new TimeConversions.TimestampMicrosConversion(),
                        new TimeConversions.TimestampNanosConversion(),
                        new TimeConversions.LocalTimestampMillisConversion(),
                        new TimeConversions.LocalTimestampMicrosConversion(),
                        new TimeConversions.LocalTimestampNanosConversion())
                .forEach(data::addLogicalTypeConversion);
        return data;
    }
}
