package io.corvid.registry.avro;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corvid.fuzzing.Budget;
import io.corvid.fuzzing.FuzzTarget;
import io.corvid.fuzzing.Input;
import io.corvid.registry.format.CompatibilityPolicy;
import io.corvid.registry.format.Difference;
import io.corvid.registry.format.Direction;
import io.corvid.registry.format.InvalidSchemaException;
import io.corvid.registry.format.ParsedSchema;
import io.corvid.registry.format.SchemaFormat.Scrutiny;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaCompatibility;

/** A schema that is accepted is stored as Avro prints it, and means the same when it is read again or normalised. */
class AvroSchemaFuzzTest implements FuzzTarget {
    private static final Budget BUDGET = new Budget(16 << 20);

    @Override
    public List<Input> seeds() {
        String logical = Avro.record(
                "a.R",
                Avro.field("d", "{'type':'bytes','logicalType':'decimal','precision':4,'scale':2},'default':'\\u00ff'"),
                Avro.field("f", "'float','default':1.5,'order':'ignore'"),
                Avro.field("r", Avro.record("S", Avro.field("l", "'long'")) + ",'default':{'l':1}"));
        String ambiguous = Avro.record("R", Avro.field("a", "'int','aliases':['b']"), Avro.field("b", "'int'"));
        String misprinted = Avro.json("{'type':'fixed','name':'a.F','size':1,'aliases':['.record']}");
        return Stream.concat(
                        Stream.of(logical, ambiguous, misprinted),
                        LongStream.range(0, 30)
                                .mapToObj(seed -> RandomSchemas.schema(seed).toString()))
                .map(text -> Input.of(text))
                .toList();
    }

    @Override
    public void check(Input input) throws Exception {
        String text = input.text();
        ParsedSchema parsed = BUDGET.unlessRefused(InvalidSchemaException.class, () -> parse(text, Scrutiny.NEW))
                .orElse(null);
        if (parsed == null) {
            return;
        }
        ParsedSchema stored = parse(parsed.canonical(), Scrutiny.STORED);
        ParsedSchema normal = parse(parsed.normalized(), Scrutiny.STORED);

        // The registry forgives a byte order mark, and Avro does not.
        Schema avros = new Schema.Parser().parse(text.replaceFirst("^\uFEFF", ""));
        assertThat(parsed.canonical()).isEqualTo(avros.toString());
        // Avro does not read back what it printed for an alias such as ".record", in a type that has a namespace.
        if (new Schema.Parser().parse(avros.toString()).toString().equals(avros.toString())) {
            assertThat(stored.meaning()).isEqualTo(parsed.meaning());
            assertThat(normal.normalized()).isEqualTo(parsed.normalized());
        }
        List<Difference> fromItself = stored.differencesFrom(parsed, Direction.BACKWARD, CompatibilityPolicy.STRICT);
        if (!fromItself.isEmpty()) {
            // An alias that names another field of its record does that, and Avro's own check gives up there too.
            assertThat(fromItself).map(Difference::rule).containsExactly("AMBIGUOUS_FIELD_ALIAS");
            assertThatThrownBy(() -> SchemaCompatibility.checkReaderWriterCompatibility(avros, avros))
                    .hasMessageContaining("matches multiple fields");
        }
    }

    private static ParsedSchema parse(String text, Scrutiny scrutiny) throws InvalidSchemaException {
        return Avro.FORMAT.parse(text, List.of(), scrutiny);
    }
}
