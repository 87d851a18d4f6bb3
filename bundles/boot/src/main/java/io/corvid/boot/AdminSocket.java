package io.corvid.boot;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import jdk.net.ExtendedSocketOptions;

/** The Unix socket through which the command line reaches a node. Only the node's user can open it. */
public final class AdminSocket {
    private static final String FILE_NAME = "admin.sock";

    /** A socket's address holds 104 bytes on macOS and 108 on Linux. */
    private static final int LONGEST_ADDRESS = 100;

    private AdminSocket() {}

    /** Replaces any stale socket, so the caller must hold the data directory's lock. */
    public static ServerSocketChannel listen(DataDirectory data) throws IOException {
        Files.createDirectories(data.run());
        Files.setPosixFilePermissions(data.run(), PosixFilePermissions.fromString("rwx------"));
        Path file = data.run().resolve(FILE_NAME);
        Files.deleteIfExists(file);
        ServerSocketChannel server = withAddress(
                data,
                address -> ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(address));
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
        return server;
    }

    public static SocketChannel connect(DataDirectory data) throws IOException {
        return withAddress(data, SocketChannel::open);
    }

    /** Who is at the other end, by the kernel's word. */
    public static String userOf(SocketChannel channel) throws IOException {
        return channel.getOption(ExtendedSocketOptions.SO_PEERCRED).user().getName();
    }

    /** Reaches a socket whose path is too long through a short, private and short-lived link. */
    private static <T> T withAddress(DataDirectory data, Opener<T> opener) throws IOException {
        Path file = data.run().resolve(FILE_NAME);
        if (file.toString().getBytes(UTF_8).length <= LONGEST_ADDRESS) {
            return opener.open(UnixDomainSocketAddress.of(file));
        }
        Path scratch = Files.createTempDirectory("corvid");
        Path link = scratch.resolve("run");
        try {
            Files.createSymbolicLink(link, data.run());
            return opener.open(UnixDomainSocketAddress.of(link.resolve(FILE_NAME)));
        } finally {
            Files.deleteIfExists(link);
            Files.delete(scratch);
        }
    }

    private interface Opener<T> {
        T open(UnixDomainSocketAddress address) throws IOException;
    }
}
