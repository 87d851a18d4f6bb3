package io.corvid.audit.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/**
 * A file of lines that becomes {@code NAME.1.gz}, then {@code NAME.2.gz} and so on, each time it is full. A crash may
 * repeat lines, but loses none and leaves no half.
 */
final class RotatingFile {
    private static final int LONGEST_LINE = 4 << 20;

    private final Path file;
    private final Path directory;
    private final long maxBytes;
    private final long maxFiles;

    RotatingFile(Path file, long maxBytes, long maxFiles) {
        this.file = file.toAbsolutePath();
        directory = requireNonNullElse(this.file.getParent(), this.file);
        this.maxBytes = maxBytes;
        this.maxFiles = maxFiles;
    }

    /** Returns when the lines are on disk. */
    void append(String lines) throws IOException {
        Files.createDirectories(directory);
        if (Files.exists(file) && Files.size(file) >= maxBytes) {
            rotate();
        }
        try (FileChannel channel = open(file)) {
            long end = wholeLength(channel);
            channel.truncate(end).position(end);
            Channels.newOutputStream(channel).write(lines.getBytes(UTF_8));
            channel.force(false);
            if (end == 0) {
                syncDirectory();
            }
        }
    }

    /** A log shipper may read it through the owner's group. */
    private static FileChannel open(Path path) throws IOException {
        return FileChannel.open(
                path,
                Set.of(StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-r-----")));
    }

    /** The batch of a torn last line is offered again. */
    private static long wholeLength(FileChannel channel) throws IOException {
        long size = channel.size();
        ByteBuffer last = ByteBuffer.allocate(1);
        for (long end = size; size - end < LONGEST_LINE; end--) {
            if (end == 0 || (channel.read(last.clear(), end - 1) == 1 && last.get(0) == '\n')) {
                return end;
            }
        }
        throw new IOException("it is not a file of lines");
    }

    private void rotate() throws IOException {
        List<Long> numbers = numbers();
        long next = numbers.isEmpty() ? 1 : numbers.get(numbers.size() - 1) + 1;
        Path draft = file.resolveSibling(file.getFileName() + ".compressing");
        try (FileChannel source = open(file);
                FileChannel target = open(draft)) {
            source.truncate(wholeLength(source));
            try (GZIPOutputStream gzip = new GZIPOutputStream(Channels.newOutputStream(target.truncate(0)), 64 << 10)) {
                Channels.newInputStream(source).transferTo(gzip);
                gzip.finish();
                target.force(false);
            }
        }
        Files.move(draft, compressed(next), StandardCopyOption.ATOMIC_MOVE);
        syncDirectory();
        Files.delete(file);
        for (long old : numbers) {
            if (maxFiles > 0 && old <= next - maxFiles) {
                Files.deleteIfExists(compressed(old));
            }
        }
    }

    private Path compressed(long number) {
        return file.resolveSibling(file.getFileName() + "." + number + ".gz");
    }

    private List<Long> numbers() throws IOException {
        Pattern name = Pattern.compile(Pattern.quote(String.valueOf(file.getFileName())) + "\\.(\\d{1,18})\\.gz");
        try (Stream<Path> files = Files.list(directory)) {
            return files.map(each -> name.matcher(each.getFileName().toString()))
                    .filter(Matcher::matches)
                    .map(match -> Long.valueOf(match.group(1)))
                    .sorted()
                    .toList();
        }
    }

    private void syncDirectory() throws IOException {
        try (FileChannel channel = FileChannel.open(directory)) {
            channel.force(true);
        }
    }
}
