package io.corvid.registry.avro;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.corvid.registry.format.CompatibilityPolicy;
import io.corvid.registry.format.Difference;
import io.corvid.registry.format.Direction;
import io.corvid.registry.format.InvalidSchemaException;
import io.corvid.registry.format.ParsedSchema;
import io.corvid.registry.format.PayloadValidator;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.statistics.Statistics;
import org.apache.avro.Schema;
import org.apache.avro.SchemaCompatibility;
import org.apache.avro.SchemaCompatibility.SchemaCompatibilityType;
import org.apache.avro.SchemaFormatter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;

/** Holds the format against Avro's own parser, reader and compatibility check, over random schemas. */
class AgreementTest {
    private static final GenericData DATA = new GenericData().setFastReaderEnabled(false);
    private static final List<String> KEYS = List.of(
            "type name namespace doc fields symbols size items values aliases default order logicalType".split(" "));
    private static final List<String> VALUES = List.of(
            "null true 3 -1 1.5 '' 'int' 'A' 'a.b' 'a-b' 'enum' 'error' 'IGNORE' [] ['A'] [1] ['int'] {}".split(" "));

    @Property(seed = "1", tries = 500, shrinking = ShrinkingMode.OFF)
    void canonicalTextIsWhatAvroPrints(@ForAll long seed) throws Exception {
        Schema schema = RandomSchemas.schema(seed);
        String text = SchemaFormatter.format("json/pretty", schema);

        assertThat(Avro.parse(text).canonical())
                .isEqualTo(new Schema.Parser().parse(text).toString());
    }

    @Property(seed = "6", tries = 2000, shrinking = ShrinkingMode.OFF)
    void aDamagedSchemaIsAcceptedJustWhenAvroParsesIt(@ForAll long seed) {
        var random = new Random(seed);
        JsonNode tree = SchemaJson.readPrinted(RandomSchemas.schema(seed).toString());
        List<ObjectNode> objects = new ArrayList<>();
        collectObjects(tree, objects);
        Assume.that(!objects.isEmpty());
        objects.get(random.nextInt(objects.size()))
                .set(
                        KEYS.get(random.nextInt(KEYS.size())),
                        SchemaJson.readPrinted(Avro.json(VALUES.get(random.nextInt(VALUES.size())))));
        String ours;
        try {
            ours = Avro.parse(tree.toString()).canonical();
        } catch (InvalidSchemaException e) {
            ours = null;
        }
        String avros;
        try {
            avros = new Schema.Parser().parse(tree.toString()).toString();
        } catch (RuntimeException e) {
            avros = null;
        }

        assertThat(ours).as(tree::toString).isEqualTo(avros);
    }

    @Property(seed = "2", tries = 500, shrinking = ShrinkingMode.OFF)
    void normalisationIsIdempotentAndKeepsTheMeaning(@ForAll long seed) throws Exception {
        Schema schema = RandomSchemas.schema(seed);
        ParsedSchema parsed = Avro.parse(schema.toString());
        ParsedSchema normal = Avro.parse(parsed.normalized());

        assertThat(normal.canonical()).isEqualTo(parsed.normalized());
        assertThat(normal.normalized()).isEqualTo(parsed.normalized());
        assertThat(normal.meaning()).isEqualTo(parsed.meaning());
        assertThat(new Schema.Parser().parse(parsed.normalized())).isEqualTo(schema);
    }

    @Property(seed = "3", tries = 500, shrinking = ShrinkingMode.OFF)
    void whatAvroWritesIsValid(@ForAll long seed, @ForAll boolean sizedBlocks) throws Exception {
        Schema schema = RandomSchemas.schema(seed);
        byte[] datum = Avro.encode(schema, RandomSchemas.datum(schema, new Random(seed), 0), sizedBlocks);
        ByteBuffer prefixed =
                ByteBuffer.allocateDirect(5 + datum.length).put(5, datum).asReadOnlyBuffer();

        assertThat(Avro.parse(schema.toString()).validator().faultIn(prefixed, 5))
                .isNull();
        assertThat(prefixed.position()).isZero();
    }

    @Property(seed = "4", tries = 500, shrinking = ShrinkingMode.OFF)
    void damagedDataIsValidJustWhenAvroReadsAllOfIt(@ForAll long seed) throws Exception {
        Schema schema = RandomSchemas.schema(seed);
        Assume.that(schema.getType() != Schema.Type.BYTES);
        PayloadValidator validator = Avro.parse(schema.toString()).validator();
        var reader = new GenericDatumReader<>(schema, schema, DATA);
        var random = new Random(seed);
        for (int i = 0; i < 30; i++) {
            byte[] payload = damage(Avro.encode(schema, RandomSchemas.datum(schema, random, 0), i % 3 == 0), random);
            String fault = validator.faultIn(ByteBuffer.wrap(payload), 0);
            // The two rules that the reader does not have.
            boolean stricter = fault != null && fault.matches(".*(the size that it states|that take no bytes)");
            Statistics.collect(stricter ? "stricter" : fault == null ? "valid" : "invalid");
            if (!stricter) {
                assertThat(fault == null)
                        .as(() -> schema + " " + HexFormat.of().formatHex(payload) + " " + fault)
                        .isEqualTo(Avro.readsAll(reader, DecoderFactory.get().binaryDecoder(payload, null)));
            }
        }
        Statistics.coverage(coverage -> {
            coverage.check("valid").percentage(share -> share > 10);
            coverage.check("invalid").percentage(share -> share > 40);
            coverage.check("stricter").percentage(share -> share < 5);
        });
    }

    @Property(seed = "5", tries = 2000, shrinking = ShrinkingMode.OFF)
    void verdictsAreAvrosAndWhatIsAcceptedCanBeRead(@ForAll long seed, @ForAll long edits) throws Exception {
        Schema reader = RandomSchemas.edited(seed, edits);
        Schema writer = RandomSchemas.edited(seed, edits + 1);
        ParsedSchema reading = Avro.parse(reader.toString());
        ParsedSchema writing = Avro.parse(writer.toString());
        List<Difference> backward = reading.differencesFrom(writing, Direction.BACKWARD, CompatibilityPolicy.STRICT);
        List<Difference> forward = writing.differencesFrom(reading, Direction.FORWARD, CompatibilityPolicy.STRICT);
        var verdict = SchemaCompatibility.checkReaderWriterCompatibility(reader, writer)
                .getType();

        assertThat(backward.isEmpty())
                .as(() -> reader + " reading " + writer)
                .isEqualTo(verdict == SchemaCompatibilityType.COMPATIBLE);
        assertThat(forward)
                .map(Difference::rule)
                .isEqualTo(backward.stream().map(Difference::rule).toList());
        var random = new Random(seed);
        for (int i = 0; backward.isEmpty() && i < 5; i++) {
            byte[] payload = Avro.encode(writer, RandomSchemas.datum(writer, random, 0), false);
            // Told how much is left, Avro 1.12.2 wrongly wants room for a collection's items as the reader's type.
            var stream = new BufferedInputStream(new ByteArrayInputStream(payload));
            BinaryDecoder decoder = DecoderFactory.get().binaryDecoder(stream, null);
            assertThat(Avro.readsAll(new GenericDatumReader<>(writer, reader, DATA), decoder))
                    .as(() -> reader + " reading " + writer)
                    .isTrue();
        }
        Statistics.collect(reader.equals(writer) ? "same" : backward.isEmpty() ? "accepted" : "refused");
        Statistics.coverage(coverage -> {
            coverage.check("accepted").percentage(share -> share > 10);
            coverage.check("refused").percentage(share -> share > 10);
        });
    }

    private static void collectObjects(JsonNode node, List<ObjectNode> objects) {
        if (node instanceof ObjectNode object) {
            objects.add(object);
        }
        node.forEach(member -> collectObjects(member, objects));
    }

    private static byte[] damage(byte[] intact, Random random) {
        int change = intact.length == 0 ? 1 : List.of(0, 0, 0, 0, -1, 1).get(random.nextInt(6));
        byte[] damaged =
                Arrays.copyOf(intact, intact.length + change * (1 + random.nextInt(Math.max(1, intact.length))));
        for (int i = change == 0 ? 1 + random.nextInt(2) : 0; i > 0; i--) {
            int at = random.nextInt(damaged.length);
            switch (random.nextInt(3)) {
                case 0 -> damaged[at] ^= (byte) (1 << random.nextInt(8));
                case 1 -> damaged[at] = (byte) random.nextInt(8);
                default -> Arrays.fill(damaged, at, Math.min(damaged.length, at + random.nextInt(12)), (byte) 0x80);
            }
        }
        return damaged;
    }
}
