package io.corvid.audit.journal;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** A file of lines under a header, which holds either all of an append or none of it. */
final class AppendFile implements Closeable {
    private static final byte[] HEADER = (Segment.HEADER + "\n").getBytes(US_ASCII);

    private final FileChannel file;
    private long size;

    /** Creates the file, or cuts it to the length of its whole lines. */
    AppendFile(Path path, long wholeLength) throws IOException {
        file = FileChannel.open(path, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        size = wholeLength;
        try (FileChannel directory = FileChannel.open(requireNonNull(path.getParent()))) {
            file.truncate(size);
            if (size == 0) {
                append(HEADER, true);
            }
            directory.force(true);
        } catch (IOException e) {
            file.close();
            throw e;
        }
    }

    void append(byte[] lines, boolean durably) throws IOException {
        try {
            for (ByteBuffer rest = ByteBuffer.wrap(lines); rest.hasRemaining(); ) {
                file.write(rest, size + rest.position());
            }
            if (durably) {
                file.force(false);
            }
        } catch (IOException e) {
            file.truncate(size);
            throw e;
        }
        size += lines.length;
    }

    void clear() throws IOException {
        file.truncate(HEADER.length);
        size = HEADER.length;
    }

    long size() {
        return size;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
