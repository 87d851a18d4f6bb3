package io.corvid.serde.encrypted;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.fuzzing.Budget;
import io.corvid.fuzzing.FuzzTarget;
import io.corvid.fuzzing.Input;
import io.corvid.serde.encrypted.internal.Envelope;
import io.corvid.serde.encrypted.internal.Part;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.utils.Utils;

/**
 * What lies behind the cipher's tag. Any value comes back with its schema's id, and a writer who has the key and calls
 * any bytes compressed gets no more out of a reader than those bytes inflate to, within its limit.
 */
class SealedRecordFuzzTest implements FuzzTarget {
    private static final int LARGEST = 2000;
    private static final String HEADER = Part.VALUE.schemaHeader();
    private static final ByteBuffer NOTHING = ByteBuffer.allocate(0);
    private static final Budget BUDGET = new Budget(256 << 10);

    private final Map<String, Object> settings =
            Samples.of("secret", "compression", "zlib", "max.decompressed.bytes", LARGEST);
    private final Sealer hiding = new Sealer(new Settings(settings, false));
    private final Sealer showing = new Sealer(new Settings(Samples.with(settings, "show.schema.id", true), false));
    private final Encryptor keyHolder = new KeyEncryptor(Secret.of("secret", Samples.SECRET));
    private final Opener opener = new Opener(new Settings(settings, false));

    @Override
    public List<Input> seeds() {
        return List.of(
                Input.of(Samples.TEXT, 0),
                Input.of(Samples.WITH_ID, 0),
                Input.of(Samples.WITH_ID, 5),
                Input.of(Utils.toArray(Zlib.compress(ByteBuffer.allocate(LARGEST))), 0),
                Input.of(Utils.toArray(Zlib.compress(ByteBuffer.allocate(LARGEST + 1))), 0));
    }

    @Override
    public void check(Input input) throws Exception {
        byte[] schemaHeader = input.take(input.choice(256));
        byte[] value = input.rest();

        comesBack(hiding, schemaHeader, value);
        if (schemaHeader.length > 0 || Envelope.schemaPrefixIn(ByteBuffer.wrap(value)) > 0) {
            comesBack(showing, schemaHeader, value);
        }

        byte[] claimed = keyHolder.encrypt(new Encryptor.Content(NOTHING, NOTHING, ByteBuffer.wrap(value), true));
        Optional<Opener.Opened> opened = BUDGET.unlessRefused(
                DecryptionException.class, () -> opener.open("orders", null, ByteBuffer.wrap(claimed)));
        assertThat(opened.map(Opener.Opened::bytes).orElse(null)).isEqualTo(inflated(value));
    }

    private void comesBack(Sealer sealer, byte[] schemaHeader, byte[] value) {
        Headers headers =
                schemaHeader.length == 0 ? new RecordHeaders() : new RecordHeaders().add(HEADER, schemaHeader);
        byte[] envelope = sealer.seal("orders", headers, value);

        Opener.Opened opened = opener.open("orders", new RecordHeaders(), ByteBuffer.wrap(envelope));

        assertThat(opened.bytes()).isEqualTo(value);
        assertThat(opened.headers()).isEqualTo(headers);
    }

    /** Null unless the bytes begin with a whole stream that is within the limit. */
    private static byte[] inflated(byte[] bytes) {
        Inflater inflater = new Inflater();
        try {
            byte[] out = new byte[LARGEST + 1];
            inflater.setInput(bytes);
            int length = inflater.inflate(out);
            return inflater.finished() && length <= LARGEST ? Arrays.copyOf(out, length) : null;
        } catch (DataFormatException e) {
            return null;
        } finally {
            inflater.end();
        }
    }
}
