package io.corvid.platform.store;

import io.corvid.boot.BundleJar;
import io.corvid.platform.plan.Candidate;
import io.corvid.platform.plan.Candidate.Origin;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Collections;
import java.util.Set;
import java.util.UUID;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** A directory of checked copies of users' jars, so that a later change to the original cannot reach the node. */
public final class JarStore {
    private static final long LARGEST_MEGABYTES = 512;
    private static final long LARGEST_UNPACKED_MEGABYTES = 2048;

    private final Path directory;
    private final Origin origin;

    public JarStore(Path directory, Origin origin) {
        this.directory = directory;
        this.origin = origin;
    }

    /** Copies a jar in. The exception's message says what is wrong with it; {@link #retain} removes the copy. */
    public Candidate admit(Path source) throws IOException {
        if (!Files.readAttributes(source, BasicFileAttributes.class).isRegularFile()) {
            throw new IOException("it is not a file. Name the jar itself");
        }
        if (Files.size(source) > LARGEST_MEGABYTES << 20) {
            throw new IOException("it is larger than " + LARGEST_MEGABYTES + " MB");
        }
        Files.createDirectories(directory);
        String name = UUID.randomUUID() + ".jar";
        Path copy = Files.copy(source, directory.resolve(name));
        Candidate candidate = read(name);
        verifyContent(copy);
        Durable.sync(copy);
        Durable.sync(directory);
        return candidate;
    }

    Candidate read(String fileName) throws IOException {
        Path file = directory.resolve(fileName);
        return JarContents.of(BundleJar.read(file), origin);
    }

    /** Deletes every other file. */
    public void retain(Set<String> fileNames) throws IOException {
        if (Files.isDirectory(directory)) {
            try (DirectoryStream<Path> files = Files.newDirectoryStream(directory)) {
                for (Path file : files) {
                    if (!fileNames.contains(file.getFileName().toString())) {
                        Files.delete(file);
                    }
                }
            }
        }
    }

    /** Damage in the middle of a jar would otherwise show only when that class is first needed. */
    private static void verifyContent(Path file) throws IOException {
        try (ZipFile jar = new ZipFile(file.toFile())) {
            long unpacked = 0;
            byte[] buffer = new byte[64 << 10];
            for (ZipEntry entry : Collections.list(jar.entries())) {
                try (CheckedInputStream in = new CheckedInputStream(jar.getInputStream(entry), new CRC32())) {
                    for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                        unpacked += count;
                        if (unpacked > LARGEST_UNPACKED_MEGABYTES << 20) {
                            throw new IOException("it unpacks to more than " + LARGEST_UNPACKED_MEGABYTES + " MB");
                        }
                    }
                    if (in.getChecksum().getValue() != entry.getCrc()) {
                        throw new ZipException("wrong checksum of " + entry.getName());
                    }
                }
            }
        } catch (ZipException | EOFException e) {
            throw new IOException("the jar is damaged (" + e.getMessage() + "). Copy it again", e);
        }
    }
}
