package io.corvid.cli;

import static java.util.Objects.requireNonNullElse;

import io.corvid.boot.AdminConversation;
import io.corvid.boot.AdminConversation.Reply;
import io.corvid.boot.AdminConversation.Request;
import io.corvid.boot.AdminSocket;
import io.corvid.boot.DataDirectory;
import io.corvid.boot.IoErrors;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** Runs commands in a node, and shows what they print. */
final class NodeClient {
    private static final Duration LAUNCH = Duration.ofSeconds(30);
    private static final Duration POLL = Duration.ofMillis(500);

    private final DataDirectory data;
    private String shownProgress = "";

    NodeClient(DataDirectory data) {
        this.data = data;
    }

    void run(String... words) {
        run(System.out::println, words);
    }

    void run(Consumer<String> output, String... words) {
        converse(false, output, words);
    }

    void report(Format format, String... words) {
        converse(format.json, System.out::println, words);
    }

    /** The lock, unlike a process id, names this very node and is free only once its process has ended. */
    void stop() {
        run("stop");
        try (FileChannel lock = FileChannel.open(data.lockFile())) {
            lock.lock(0, Long.MAX_VALUE, true).release();
        } catch (IOException e) {
            throw new Failure("The node is stopping, but its end cannot be awaited: " + IoErrors.describe(e), e);
        }
        System.out.println("Stopped.");
    }

    /** Returns when the node is ready, has ended, or has had its time. One that was just launched has no socket yet. */
    void awaitReady(Duration limit) {
        Instant begun = Instant.now();
        boolean seen = false;
        while (Instant.now().isBefore(begun.plus(limit))) {
            if (isRunning()) {
                seen = true;
                try {
                    run(line -> {}, "status");
                    return;
                } catch (Failure notYet) {
                    showProgress(String.valueOf(notYet.getMessage()));
                }
            } else if (seen || Instant.now().isAfter(begun.plus(LAUNCH))) {
                return;
            }
            LockSupport.parkNanos(POLL.toNanos());
        }
    }

    boolean isRunning() {
        try {
            AdminSocket.connect(data).close();
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    private void converse(boolean json, Consumer<String> output, String... words) {
        try (SocketChannel channel = connect()) {
            AdminConversation node = new AdminConversation(channel);
            String sudoCaller = requireNonNullElse(System.getenv("SUDO_USER"), "");
            node.send(new Request(List.of(words), json, Path.of("").toAbsolutePath(), sudoCaller));
            while (true) {
                Reply reply = node.readReply();
                switch (reply.kind()) {
                    case OUTPUT -> output.accept(reply.text());
                    case PROGRESS -> showProgress(reply.text());
                    case FAILURE -> throw new Failure(reply.text());
                    case SUCCESS -> {
                        return;
                    }
                }
            }
        } catch (IOException e) {
            throw new Failure("The node ended before it answered. See the logs in " + data.logs() + ".", e);
        }
    }

    private SocketChannel connect() {
        try {
            return AdminSocket.connect(data);
        } catch (IOException e) {
            if (!Files.notExists(data.run()) && !Files.isReadable(data.run())) {
                throw new Failure("Only the node's own user may manage it. Run this as the owner of " + data.run(), e);
            }
            throw new Failure(
                    "No node is running in " + data.root()
                            + ". Start one with 'corvid start', or name its directory with --data.",
                    e);
        }
    }

    /** The launcher script tells: Java cannot see whether standard error alone is a terminal. */
    private void showProgress(String activity) {
        if (Boolean.getBoolean("corvid.terminal") && !activity.equals(shownProgress)) {
            shownProgress = activity;
            System.err.println(activity + " ...");
        }
    }
}
