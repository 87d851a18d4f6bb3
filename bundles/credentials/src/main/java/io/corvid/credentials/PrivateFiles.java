package io.corvid.credentials;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import org.jspecify.annotations.Nullable;

/** Writes files that hold secrets: whole or not at all, and never for a moment open to more users. */
public final class PrivateFiles {
    private PrivateFiles() {}

    /** Only the owner can read the file, or enter the directories that are made for it. */
    public static void write(Path file, byte[] content) throws IOException {
        Files.createDirectories(
                directoryOf(file), PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        put(file, content, null);
    }

    /** Keeps the file's owner, group and permissions, and a link that leads to it. */
    public static void replace(Path file, byte[] content) throws IOException {
        put(file.toRealPath(), content, Files.readAttributes(file, PosixFileAttributes.class));
    }

    private static void put(Path file, byte[] content, @Nullable PosixFileAttributes kept) throws IOException {
        Path draft = Files.createTempFile(directoryOf(file), ".corvid", ".new");
        try {
            Files.write(draft, content, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
            if (kept != null) {
                PosixFileAttributeView attributes = Files.getFileAttributeView(draft, PosixFileAttributeView.class);
                attributes.setOwner(kept.owner());
                attributes.setGroup(kept.group());
                attributes.setPermissions(kept.permissions());
            }
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
        try (FileChannel directory = FileChannel.open(directoryOf(file))) {
            directory.force(true);
        }
    }

    private static Path directoryOf(Path file) {
        return requireNonNull(file.toAbsolutePath().getParent());
    }
}
