package io.corvid.authorizer.restricted;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.corvid.api.command.CommandException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** A policy's text, as it comes from a file. */
final class PolicyText {
    private static final int LARGEST_MEGABYTES = 4;

    private PolicyText() {}

    static String read(Path file) throws CommandException {
        if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
            throw new CommandException(file + " is not a file that the node's user may read.");
        }
        try (BOMInputStream in = BOMInputStream.builder()
                .setPath(file)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get()) {
            if (Files.size(file) > LARGEST_MEGABYTES << 20) {
                throw new IOException("it is larger than " + LARGEST_MEGABYTES + " MB. Use patterns and groups");
            }
            return new String(in.readAllBytes(), requireNonNullElse(in.getBOMCharsetName(), UTF_8.name()));
        } catch (IOException e) {
            throw new CommandException("Cannot read " + file + ": " + e.getMessage() + ".", e);
        }
    }

    /** Its SHA-256, which is the file's if that is plain UTF-8. */
    static String digest(String text) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has SHA-256", e);
        }
    }
}
