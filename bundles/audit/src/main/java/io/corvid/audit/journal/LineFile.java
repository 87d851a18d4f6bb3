package io.corvid.audit.journal;

import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Reads the whole lines of a file that may still be growing. */
final class LineFile implements Closeable {
    private static final int CHUNK = 64 << 10;

    private final FileChannel file;
    private final int longestLine;
    private final ByteBuffer buffer = ByteBuffer.allocate(CHUNK).limit(0);
    private long position;

    /** Of a longer line, only the beginning is returned. */
    LineFile(Path path, int longestLine) throws IOException {
        file = FileChannel.open(path);
        this.longestLine = longestLine;
    }

    /** The next line without its end, or null if no whole one follows yet. */
    byte @Nullable [] next() throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        long end = position;
        while (buffer.hasRemaining() || fill(end)) {
            int start = buffer.position();
            int stop = start;
            while (stop < buffer.limit() && buffer.get(stop) != '\n') {
                stop++;
            }
            line.write(buffer.array(), start, Math.min(stop - start, longestLine - line.size()));
            end += stop - start;
            if (stop < buffer.limit()) {
                buffer.position(stop + 1);
                position = end + 1;
                return line.toByteArray();
            }
            buffer.position(stop);
        }
        return null;
    }

    private boolean fill(long from) throws IOException {
        file.read(buffer.clear(), from);
        return buffer.flip().hasRemaining();
    }

    /** Forgets what it has read ahead, which a failed write may since have taken back. */
    void refresh() {
        buffer.limit(0);
    }

    /** Where the last whole line ended. */
    long position() {
        return position;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
