package io.corvid.broker.engine.policy;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.api.policy.ProducedRecord;
import io.corvid.api.policy.Verdict;
import io.corvid.fuzzing.Budget;
import io.corvid.fuzzing.FuzzTarget;
import io.corvid.fuzzing.Input;
import io.corvid.serde.encrypted.EncryptedSerializer;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.CRC32;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.record.internal.CompressionType;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.SimpleRecord;

/** The policy takes just what the table in docs/encryption.md describes, wherever in a batch a value lies. */
class EncryptedPolicyFuzzTest implements FuzzTarget {
    private static final String HEADER = "__value_schema_id";
    private static final byte[] SCHEMA_ID = {0, 0, 0, 0, 7};
    private static final Budget BUDGET = new Budget(16 << 10);

    @Override
    public List<Input> seeds() {
        List<Input> seeds = new ArrayList<>();
        for (boolean showsId : List.of(false, true)) {
            try (EncryptedSerializer<byte[]> writer = new EncryptedSerializer<>()) {
                writer.configure(
                        Map.of(
                                "corvid.encryption.secret",
                                "a secret for the seeds",
                                "corvid.encryption.show.schema.id",
                                showsId),
                        false);
                seeds.add(Input.of(writer.serialize("orders", SCHEMA_ID), 1, 0));
                seeds.add(Input.of(
                        writer.serialize("orders", new RecordHeaders().add(HEADER, SCHEMA_ID), SCHEMA_ID), 1, 1));
            }
        }
        return seeds;
    }

    @Override
    public void check(Input input) throws Exception {
        boolean mend = input.flag();
        boolean hasHeader = input.flag();
        byte[] value = input.rest();
        boolean described = schemaHeaderIn(value, mend)
                .filter(header -> !hasHeader || header.equals(ByteBuffer.wrap(SCHEMA_ID)))
                .isPresent();
        ProducedRecord alone =
                ProducedRecord.of("orders", null, value, hasHeader ? Map.of(HEADER, SCHEMA_ID) : Map.of(), Map.of());
        Header[] headers = hasHeader ? new Header[] {new RecordHeader(HEADER, SCHEMA_ID)} : new Header[0];
        MemoryRecords batch =
                BatchReaders.batch(CompressionType.NONE, List.of(new SimpleRecord(0, SCHEMA_ID, value, headers)));

        Verdict verdict = BUDGET.spendOn(() -> new EncryptedPolicy().check(alone));
        Finding finding = BatchReaders.inspect(batch, new EncryptedPolicy());

        assertThat(verdict.kind()).isEqualTo(described ? Verdict.Kind.ACCEPT : Verdict.Kind.REFUSE);
        assertThat(finding instanceof Finding.Refused refused ? refused.reason() : "")
                .endsWith(verdict.reason())
                .matches(reason -> reason.isEmpty() == described);
    }

    /** Nothing if it is no envelope. To mend it is to write the length and checksum that its bytes should have. */
    private static Optional<ByteBuffer> schemaHeaderIn(byte[] value, boolean mend) {
        int prefix = value.length == 0 ? 0 : Map.of(0, 5, 1, 17).getOrDefault((int) value[0], 0);
        int length = value.length - prefix;
        if (length < 17) {
            return Optional.empty();
        }
        ByteBuffer fields = ByteBuffer.wrap(value).slice(prefix, length);
        int k = Short.toUnsignedInt(fields.getShort(14));
        int h = Byte.toUnsignedInt(fields.get(16));
        if (k == 0 || 17 + h + k + 12 + 16 > length) {
            return Optional.empty();
        }
        CRC32 crc = new CRC32();
        crc.update(1);
        crc.update(fields.slice(17 + h, k));
        int checksum = (int) crc.getValue() ^ length;
        if (mend) {
            fields.putInt(6, length).putInt(10, checksum);
        }
        boolean fits = fields.getInt(0) == 0xC0525645
                && fields.get(4) == 1
                && Byte.toUnsignedInt(fields.get(5)) <= 1
                && fields.getInt(6) == length
                && fields.getInt(10) == checksum;
        return fits ? Optional.of(fields.slice(17, h)) : Optional.empty();
    }
}
