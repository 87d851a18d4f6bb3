package io.corvid.serde.encrypted;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.fuzzing.Budget;
import io.corvid.fuzzing.FuzzTarget;
import io.corvid.fuzzing.Input;
import io.corvid.serde.encrypted.internal.Envelope;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.common.serialization.Deserializer;

/**
 * Of all the bytes that someone with no key can make, only the envelopes that were written decrypt.
 *
 * <p>Those are the samples of version 1, since new ones would have other salts in each run.
 */
class ChangedRecordFuzzTest implements FuzzTarget {
    private static final Budget BUDGET = new Budget(4 << 20);

    private final List<ByteBuffer> written = new ArrayList<>();
    private final List<Deserializer<byte[]>> readers = Stream.of("secret", "rsa", "p256")
            .map(kind -> Samples.<byte[]>reader(Samples.of(kind)))
            .toList();

    ChangedRecordFuzzTest() throws IOException {
        for (String name : List.of("secret", "compressed", "schema-header", "schema-prefix", "key", "recipients")) {
            written.add(ByteBuffer.wrap(Files.readAllBytes(Samples.FILES.resolve("v1/" + name + ".bin"))));
        }
    }

    @Override
    public List<Input> seeds() {
        return written.stream()
                .flatMap(envelope ->
                        IntStream.range(0, readers.size()).mapToObj(reader -> Input.of(envelope.array(), reader, 1)))
                .toList();
    }

    @Override
    public void check(Input input) throws Exception {
        Deserializer<byte[]> reader = readers.get(input.choice(readers.size()));
        boolean mend = input.flag();
        ByteBuffer bytes = ByteBuffer.wrap(input.rest());
        if (mend) {
            mendChecksum(bytes);
        }

        Optional<byte[]> opened =
                BUDGET.unlessRefused(DecryptionException.class, () -> reader.deserialize("orders", bytes.array()));

        opened.ifPresent(text -> assertThat(written).contains(bytes));
    }

    /** As a forger would, since the length and the checksum take no key. */
    private static void mendChecksum(ByteBuffer bytes) {
        int prefix = Envelope.schemaPrefixIn(bytes);
        ByteBuffer fields = bytes.slice(prefix, bytes.limit() - prefix);
        if (fields.limit() >= 17) {
            int keysAt = 17 + Byte.toUnsignedInt(fields.get(16));
            int keysLength = Short.toUnsignedInt(fields.getShort(14));
            if (keysAt + keysLength <= fields.limit()) {
                fields.putInt(6, fields.limit())
                        .putInt(10, Envelope.checksumOf(fields.slice(keysAt, keysLength)) ^ fields.limit());
            }
        }
    }
}
