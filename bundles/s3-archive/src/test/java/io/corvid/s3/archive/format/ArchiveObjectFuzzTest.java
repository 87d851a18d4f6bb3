package io.corvid.s3.archive.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.fuzzing.Budget;
import io.corvid.fuzzing.FuzzTarget;
import io.corvid.fuzzing.Input;
import io.corvid.s3.BucketException;
import java.io.IOException;
import java.util.List;
import org.apache.kafka.common.header.internals.RecordHeader;

/**
 * An object of records is refused, or holds just what Corvid writes for those records. Reading it takes memory by what
 * it holds, and not by what it claims.
 *
 * <p>An input is a name, and either the object or its content, which is then compressed and given its checksum here.
 */
class ArchiveObjectFuzzTest implements FuzzTarget {
    private static final Log LOG = new Log("orders", "ID", 0);

    private final Archive archive = new Archive(new MemoryBucket(), "a");

    @Override
    public List<Input> seeds() throws IOException {
        List<Item> items = List.of(
                new Item(4, -1, null, new byte[] {'v'}, List.of()),
                new Item(7, 9, new byte[0], null, List.of(new RecordHeader("h", null))));
        Piece piece = Piece.of(4, 9, items);
        byte[] packed = Archive.pack(LOG, piece, items);
        return List.of(
                seed(piece, packed, 0),
                seed(piece, contentOf(piece, packed), 1),
                seed(Piece.gap(1, 2), new byte[0], 1));
    }

    private static Input seed(Piece piece, byte[] bytes, int wrap) {
        return Input.of(
                (piece.name() + new String(bytes, ISO_8859_1)).getBytes(ISO_8859_1),
                wrap,
                piece.name().length());
    }

    @Override
    public void check(Input input) throws Exception {
        boolean wrap = input.flag();
        String name = new String(input.take(input.choice(256)), ISO_8859_1);
        Piece piece = Piece.parse(name).orElse(null);
        if (piece == null) {
            return;
        }
        byte[] bytes = input.rest();
        byte[] object = wrap ? Envelope.wrap(LOG.folder() + name, bytes) : bytes;

        List<Item> items = new Budget((2 << 20) + 50L * bytes.length)
                .unlessRefused(BucketException.class, () -> archive.unpack(LOG, piece, object))
                .orElse(null);

        assertThat(piece.name()).isEqualTo(name);
        if (items != null && hasNamesInUtf8(items)) {
            assertThat(items).hasSize(piece.count());
            assertThat(contentOf(piece, Archive.pack(LOG, piece, items))).isEqualTo(contentOf(piece, object));
        }
    }

    /** Any other name of a header is kept as Java's client reads it. */
    private static boolean hasNamesInUtf8(List<Item> items) {
        return items.stream()
                .flatMap(item -> item.headers().stream())
                .noneMatch(header -> header.key().contains("\uFFFD"));
    }

    private static byte[] contentOf(Piece piece, byte[] object) throws IOException {
        return Envelope.open(LOG.folder() + piece.name(), object, "");
    }
}
