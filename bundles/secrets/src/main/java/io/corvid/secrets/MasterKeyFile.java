package io.corvid.secrets;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.corvid.credentials.PrivateFiles;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;

/** Where the master keys are. The messages of its exceptions are for the user. */
public record MasterKeyFile(Path path) {
    /** The node's setting that names the file. */
    public static final String SETTING = "corvid.secrets.master.key.file";

    private static final int LARGEST = 1 << 20;

    /** {@code configured} is empty for the default. */
    public static MasterKeyFile of(String configured, Path dataDirectory) {
        return new MasterKeyFile(
                configured.isEmpty()
                        ? dataDirectory.resolve("secrets/master.key")
                        : Path.of(configured).toAbsolutePath());
    }

    public MasterKeys read() throws IOException {
        if (!Files.isReadable(path) || !Files.isRegularFile(path)) {
            throw new IOException(
                    this + " is missing, or this user may not read it. Copy it there, or make a first one "
                            + "with 'corvid secret init'");
        }
        boolean posix = path.getFileSystem().supportedFileAttributeViews().contains("posix");
        if (posix
                && !PosixFilePermissions.toString(Files.getPosixFilePermissions(path))
                        .endsWith("------")) {
            throw new IOException(this + " is open to other users than its owner. Run chmod 600 on it");
        }
        try (InputStream in = Files.newInputStream(path)) {
            return MasterKeys.parse(new String(in.readNBytes(LARGEST), UTF_8));
        } catch (IOException e) {
            throw new IOException(this + " " + e.getMessage(), e);
        }
    }

    public void create() throws IOException {
        if (Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
            throw new IOException(
                    this + " exists, and secrets may depend on it. For a new key, use 'corvid secret rotate'");
        }
        PrivateFiles.write(path, MasterKeys.generate().format().getBytes(UTF_8));
    }

    /** Two rotations at once would each erase the other's key. Close the result to unlock. */
    Closeable lock() throws IOException {
        FileChannel file = FileChannel.open(
                Path.of(path.toRealPath() + ".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        try {
            file.lock();
            return file;
        } catch (IOException e) {
            file.close();
            throw e;
        }
    }

    void replace(MasterKeys keys) throws IOException {
        PrivateFiles.replace(path, keys.format().getBytes(UTF_8));
    }

    @Override
    public String toString() {
        return "the master key file " + path;
    }
}
