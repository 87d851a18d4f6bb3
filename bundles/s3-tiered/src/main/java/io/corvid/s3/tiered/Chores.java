package io.corvid.s3.tiered;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The chores that are not done, one file each, so that they outlast the process. They do not wait for the disk: a power
 * cut can leave an object behind, but never cost one. It is thread-safe.
 */
final class Chores {
    private final Path directory;
    private final Set<Chore> open = ConcurrentHashMap.newKeySet();

    Chores(Path directory) throws IOException {
        this.directory = Files.createDirectories(directory);
        try (DirectoryStream<Path> files = Files.newDirectoryStream(directory)) {
            for (Path file : files) {
                Chore.parse(Files.readString(file, ISO_8859_1)).ifPresent(open::add);
            }
        }
    }

    void add(Chore chore) throws IOException {
        if (!open.contains(chore)) {
            Files.writeString(fileOf(chore), chore.print());
            open.add(chore);
        }
    }

    void done(Chore chore) throws IOException {
        Files.deleteIfExists(fileOf(chore));
        open.remove(chore);
    }

    List<Chore> of(Chore.Kind kind) {
        return open.stream().filter(chore -> chore.kind() == kind).toList();
    }

    private Path fileOf(Chore chore) {
        return directory.resolve(
                UUID.nameUUIDFromBytes(chore.print().getBytes(UTF_8)).toString());
    }
}
