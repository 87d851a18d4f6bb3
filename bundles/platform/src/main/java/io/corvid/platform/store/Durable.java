package io.corvid.platform.store;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/** Makes a file, or a directory's list of files, survive a power cut. */
final class Durable {
    private Durable() {}

    static void sync(Path path) throws IOException {
        try (FileChannel channel = FileChannel.open(path)) {
            channel.force(true);
        }
    }
}
