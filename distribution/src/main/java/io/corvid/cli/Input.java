package io.corvid.cli;

import io.corvid.boot.IoErrors;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** A small file that a command is given, for which {@code -} is standard input. */
final class Input {
    static final Path STANDARD = Path.of("-");
    private static final int LARGEST_MEGABYTES = 4;

    private Input() {}

    static boolean isStandard(Path file) {
        return file.equals(STANDARD);
    }

    static byte[] read(Path file) {
        try (InputStream in = isStandard(file) ? System.in : Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(LARGEST_MEGABYTES << 20);
            if (in.read() >= 0) {
                throw new IOException("it is larger than " + LARGEST_MEGABYTES + " MB");
            }
            return bytes;
        } catch (IOException e) {
            throw new Failure(
                    "Cannot read " + (isStandard(file) ? "standard input" : file) + ": " + IoErrors.describe(e) + ".",
                    e);
        }
    }
}
