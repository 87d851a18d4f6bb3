package io.corvid.itests.bench;

import io.corvid.itests.support.Program;
import io.corvid.itests.support.Project;
import io.corvid.itests.support.Unchecked;
import java.io.EOFException;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** What no broker can go below: the cipher alone, and the kernel's work of moving bytes from socket to file. */
record BareCosts(double scale) {
    private static final int CHUNK = 128 << 10;
    private static final int CHUNKS = 3000;
    private static final int REQUEST = 200;
    private static final int REQUESTS = 100_000;

    /** One end's step, with a buffer of its own. */
    private interface Step {
        void take(SocketChannel socket, ByteBuffer buffer) throws IOException;
    }

    List<String> lines() throws IOException {
        Report report = new Report();
        report.note("Bare AES-128-GCM, by openssl speed: %.2f s of CPU per GB", cipher());
        Path path = Project.scratch("bare").resolve("log");
        try (FileChannel log = FileChannel.open(
                path,
                StandardOpenOption.CREATE_NEW,
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE)) {
            int chunks = (int) (CHUNKS * scale);
            Step receiveAndAppend = (socket, buffer) -> log.write(filled(socket, buffer));
            Step send = (socket, buffer) -> socket.write(buffer.clear());
            // As for the brokers, the page cache has been used before.
            cpuSeconds(CHUNK, chunks, receiveAndAppend, send);
            log.truncate(0);
            double gigabytes = (double) chunks * CHUNK / 1e9;
            report.note(
                    "Bare receiving and appending: %.2f s per GB",
                    cpuSeconds(CHUNK, chunks, receiveAndAppend, send) / gigabytes);

            log.position(0);
            Step readAndSend = (socket, buffer) -> socket.write(filled(log, buffer));
            report.note(
                    "Bare reading and sending: %.2f s per GB",
                    cpuSeconds(CHUNK, chunks, readAndSend, BareCosts::filled) / gigabytes);

            int requests = (int) (REQUESTS * scale);
            Step serve = (socket, buffer) -> {
                receiveAndAppend.take(socket, buffer);
                send.take(socket, buffer);
            };
            Step ask = (socket, buffer) -> {
                send.take(socket, buffer);
                filled(socket, buffer);
            };
            report.note(
                    "Bare small requests, each received, appended and answered alone: %.1f s per million",
                    cpuSeconds(REQUEST, requests, serve, ask) * 1e6 / requests);
        }
        return report.lines();
    }

    private static double cipher() {
        String speed = Program.run("openssl", "speed", "-mr", "-seconds", 1, "-bytes", 16_384, "-evp", "aes-128-gcm")
                .assertSucceeded()
                .out()
                .strip();
        return 1e9 / Double.parseDouble(speed.substring(speed.lastIndexOf(':') + 1));
    }

    /** The CPU of the server's thread, over loopback. */
    private static double cpuSeconds(int bytes, int times, Step server, Step client) throws IOException {
        try (ServerSocketChannel port =
                        ServerSocketChannel.open().bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
                SocketChannel near = SocketChannel.open(port.getLocalAddress());
                SocketChannel far = port.accept()) {
            CompletableFuture<Void> peer = CompletableFuture.runAsync(() -> repeat(client, near, bytes, times));
            ThreadMXBean threads = ManagementFactory.getThreadMXBean();
            long before = threads.getCurrentThreadCpuTime();
            repeat(server, far, bytes, times);
            long nanos = threads.getCurrentThreadCpuTime() - before;
            peer.join();
            return nanos / 1e9;
        }
    }

    private static void repeat(Step step, SocketChannel socket, int bytes, int times) {
        ByteBuffer buffer = ByteBuffer.allocateDirect(bytes);
        Unchecked.run(() -> {
            socket.setOption(StandardSocketOptions.TCP_NODELAY, true);
            for (int i = 0; i < times; i++) {
                step.take(socket, buffer);
            }
        });
    }

    private static ByteBuffer filled(ReadableByteChannel source, ByteBuffer buffer) throws IOException {
        for (buffer.clear(); buffer.hasRemaining(); ) {
            if (source.read(buffer) < 0) {
                throw new EOFException();
            }
        }
        return buffer.flip();
    }
}
