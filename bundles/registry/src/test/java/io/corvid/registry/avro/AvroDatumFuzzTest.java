package io.corvid.registry.avro;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.fuzzing.Budget;
import io.corvid.fuzzing.FuzzTarget;
import io.corvid.fuzzing.Input;
import io.corvid.registry.format.InvalidSchemaException;
import io.corvid.registry.format.PayloadValidator;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.DecoderFactory;

/** A payload is valid just when Avro's reader reads all of it, but for the validator's own three limits. */
class AvroDatumFuzzTest implements FuzzTarget {
    private static final Pattern OWN_LIMIT =
            Pattern.compile("(the size that it states|that take no bytes|deeper than \\d+ levels)$");
    private static final GenericData DATA = new GenericData().setFastReaderEnabled(false);
    private static final Budget BUDGET = new Budget(1 << 20);
    private static final int PREFIX = 5;

    private record Subject(Schema schema, PayloadValidator validator, GenericDatumReader<Object> reader) {}

    private final List<Subject> subjects = new ArrayList<>();

    AvroDatumFuzzTest() throws InvalidSchemaException {
        Stream<Schema> atTheLimits = Stream.of(
                        Avro.record("Node", Avro.field("next", "['null','Node']")),
                        Avro.record("Tree", Avro.field("children", Avro.array("'Tree'"))),
                        Avro.array(Avro.array("'null'")),
                        Avro.array(Avro.doubling(3, "", "")))
                .map(text -> new Schema.Parser().parse(text));
        // Serializers write a schema of bytes alone raw, so Avro's reader has no say in it.
        Stream<Schema> random = LongStream.range(0, 60)
                .mapToObj(RandomSchemas::schema)
                .filter(schema -> schema.getType() != Schema.Type.BYTES);
        for (Schema schema : Stream.concat(atTheLimits, random).toList()) {
            subjects.add(new Subject(
                    schema, Avro.parse(schema.toString()).validator(), new GenericDatumReader<>(schema, schema, DATA)));
        }
    }

    @Override
    public List<Input> seeds() throws IOException {
        List<Input> seeds = new ArrayList<>();
        for (int i = 0; i < subjects.size(); i++) {
            Schema schema = subjects.get(i).schema();
            Object datum = RandomSchemas.datum(schema, new Random(i), 0);
            seeds.add(Input.of(Avro.encode(schema, datum, false), i));
            seeds.add(Input.of(Avro.encode(schema, datum, true), i));
        }
        return seeds;
    }

    @Override
    public void check(Input input) throws Exception {
        Subject subject = subjects.get(input.choice(subjects.size()));
        byte[] datum = input.rest();
        ByteBuffer payload =
                ByteBuffer.allocate(PREFIX + datum.length).put(PREFIX, datum).asReadOnlyBuffer();

        String fault = BUDGET.spendOn(() -> subject.validator().faultIn(payload, PREFIX));

        if (fault == null || !OWN_LIMIT.matcher(fault).find()) {
            assertThat(fault == null)
                    .as(() -> subject.schema() + ": " + fault)
                    .isEqualTo(
                            Avro.readsAll(subject.reader(), DecoderFactory.get().binaryDecoder(datum, null)));
        }
    }
}
