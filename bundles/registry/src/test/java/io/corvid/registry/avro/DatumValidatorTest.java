package io.corvid.registry.avro;

import static io.corvid.registry.avro.Avro.array;
import static io.corvid.registry.avro.Avro.doubling;
import static io.corvid.registry.avro.Avro.field;
import static io.corvid.registry.avro.Avro.parse;
import static io.corvid.registry.avro.Avro.record;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import io.corvid.registry.format.InvalidSchemaException;
import io.corvid.registry.format.PayloadValidator;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.Random;
import java.util.concurrent.FutureTask;
import org.apache.avro.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DatumValidatorTest {
    @Test
    void aStringMustCarryTheBytesThatItDeclares() throws Exception {
        PayloadValidator validator = parse(record("R", field("s", "'string'"))).validator();

        assertThat(validator.faultIn(bytes("00 00000001 0A 61"), 5))
                .isEqualTo("at R.s, the payload ends before the value does");
        assertThat(validator.faultIn(bytes("00 00000001 02 61"), 5)).isNull();
        assertThat(validator.faultIn(bytes("00 00000001 02 61 62"), 5)).contains("ends 1 byte(s) before");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'int' | 8080808080 00 | at R.f, a number takes more than 5 bytes
            'long' | 80808080808080808080 00 | at R.f, a number takes more than 10 bytes
            'long' | 80 | at R.f, the payload ends
            'double' | 00000000000000 | at R.f, the payload ends
            'bytes' | 01 | at R.f, the length is negative
            'bytes' | feffffffffffffffff01 | at R.f, the payload ends
            ['null','int'] | 04 | at R.f, the union has no such branch
            ['null','int'] | 01 | at R.f, the union has no such branch
            {'type':'enum','name':'E','symbols':['A']} | 02 | at R.f, the enum has no such symbol
            {'type':'array','items':'int'} | feffffff0f 00 | at R.f, a block counts more items
            {'type':'array','items':'int'} | 03 06 0202 00 | at R.f, a block does not have the size
            {'type':'array','items':'int'} | 02 02 | at R.f, the payload ends
            {'type':'array','items':'null'} | ffffffffffffffffff01 00 00 | at R.f, a block's count is out of range
            {'type':'map','values':{'type':'array','items':'R'}} | 02 00 02 02 01 | at R.f{}[].f{}, the length is
            """)
    void aFaultNamesItsField(String type, String payload, String fault) throws Exception {
        assertThat(faultIn(record("R", field("f", type)), payload)).startsWith(fault);
    }

    @Test
    void blocksMayStateTheirSize() throws Exception {
        assertThat(faultIn(array("'int'"), "03 04 0202 02 02 00")).isNull();
    }

    @Test
    void aSchemaOfBytesAloneTakesRawBytes() throws Exception {
        assertThat(faultIn("'bytes'", "ff ff")).isNull();
        assertThat(faultIn("'bytes'", "")).isNull();
        assertThat(faultIn("'string'", "ff ff")).isNotNull();
    }

    @Test
    void itemsThatTakeNoBytesAreCountedOverTheWholePayload() throws Exception {
        String fiftyThousand = "a08d06 00";
        String nested = array(array("'null'"));

        assertThat(faultIn(nested, "04" + fiftyThousand + fiftyThousand + "00")).isNull();
        assertThat(faultIn(nested, "06" + fiftyThousand + fiftyThousand + "02 00 00"))
                .contains("more than 100000");
        assertThat(faultIn(array(record("Empty")), "feffffffffffffffff01 00")).contains("more than 100000");
        assertThat(faultIn(array(doubling(60, "", "")), "02 00")).contains("more than 100000");
        assertThat(faultIn(doubling(60, "", ""), "")).isNull();
    }

    @Test
    void recursionIsBoundedOnASmallStack() throws Exception {
        PayloadValidator list =
                parse(record("Node", field("next", "['null','Node']"))).validator();
        PayloadValidator tree =
                parse(record("Tree", field("children", array("'Tree'")))).validator();
        PayloadValidator endless = parse(record("R", field("r", "'R'"))).validator();
        var checks = new FutureTask<>(
                () -> {
                    assertThat(list.faultIn(bytes("02".repeat(DatumValidator.DEPTH - 1) + "00"), 0))
                            .isNull();
                    assertThat(list.faultIn(bytes("02".repeat(DatumValidator.DEPTH) + "00"), 0))
                            .endsWith("deeper than 500 levels")
                            .hasSizeLessThan(400);
                    assertThat(tree.faultIn(bytes("0100".repeat(100_000)), 0)).endsWith("deeper than 500 levels");
                    assertThat(endless.faultIn(bytes(""), 0)).endsWith("deeper than 500 levels");
                },
                null);

        new Thread(null, checks, "small-stack", 384 * 1024).start();
        checks.get();
    }

    @Test
    void aValidPayloadAllocatesNothing() throws Exception {
        var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        for (int seed = 0; seed < 30; seed++) {
            Schema schema = RandomSchemas.schema(seed);
            PayloadValidator validator = parse(schema.toString()).validator();
            var payload = ByteBuffer.wrap(Avro.encode(schema, RandomSchemas.datum(schema, new Random(seed), 0), true));
            assertThat(validator.faultIn(payload, 0)).isNull();

            int calls = 5000;
            long before = threads.getCurrentThreadAllocatedBytes();
            for (int i = 0; i < calls; i++) {
                validator.faultIn(payload, 0);
            }
            assertThat((threads.getCurrentThreadAllocatedBytes() - before) / calls)
                    .isZero();
        }
    }

    private static String faultIn(String schema, String hex) throws InvalidSchemaException {
        return parse(schema).validator().faultIn(bytes(hex), 0);
    }

    private static ByteBuffer bytes(String hex) {
        return ByteBuffer.wrap(HexFormat.of().parseHex(hex.replace(" ", "")));
    }
}
