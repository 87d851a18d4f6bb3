package io.corvid.itests.bench;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.registry.avro.AvroFormat;
import io.corvid.registry.format.InvalidSchemaException;
import io.corvid.registry.format.PayloadValidator;
import io.corvid.registry.format.SchemaFormat.Scrutiny;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** One order, checked by our validator and read by Avro's reader, which reuses its decoder and its record. */
@State(Scope.Thread)
public class Validations {
    private final List<byte[]> payloads = Orders.avro();
    private final List<ByteBuffer> buffers = payloads.stream()
            .map(payload -> ByteBuffer.wrap(payload).asReadOnlyBuffer())
            .toList();
    private final GenericDatumReader<Object> reader = new GenericDatumReader<>(Orders.ORDER);
    private PayloadValidator validator;
    private BinaryDecoder decoder;
    private Object order;
    private int next;

    @Setup
    public void parse() throws InvalidSchemaException {
        validator = new AvroFormat()
                .parse(Orders.AVRO_SCHEMA, List.of(), Scrutiny.NEW)
                .validator();
        assertThat(buffers).allMatch(buffer -> validator.faultIn(buffer, 0) == null);
    }

    private int next() {
        next = (next + 1) % Orders.COUNT;
        return next;
    }

    @Benchmark
    public Object corvid() {
        return validator.faultIn(buffers.get(next()), 0);
    }

    @Benchmark
    public Object avro() throws IOException {
        decoder = DecoderFactory.get().binaryDecoder(payloads.get(next()), decoder);
        order = reader.read(order, decoder);
        return order;
    }
}
