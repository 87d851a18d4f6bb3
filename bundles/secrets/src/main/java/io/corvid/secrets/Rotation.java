package io.corvid.secrets;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.corvid.credentials.PrivateFiles;
import java.io.Closeable;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;

/**
 * Moves the secrets in files to a new master key. The new key is on disk beside the old ones before any file changes,
 * and each file is replaced whole, so after an interruption every secret still opens and it can simply be run again.
 */
public final class Rotation {
    private static final int LARGEST_MEGABYTES = 16;

    /** Hears of each file that has been stored. */
    public interface Progress {
        void stored(Path file, int secrets) throws IOException;
    }

    private record Rewritten(String text, Charset charset, int secrets) {}

    private final MasterKeyFile keyFile;

    public Rotation(MasterKeyFile keyFile) {
        this.keyFile = keyFile;
    }

    /** Changes nothing unless every secret in the files opens. The exception's message is for the user. */
    public void rotate(Collection<Path> files, Progress progress) throws IOException {
        try (Closeable alone = keyFile.lock()) {
            move(files, true, progress);
        }
    }

    private void move(Collection<Path> files, boolean newKey, Progress progress) throws IOException {
        MasterKeys keys = newKey ? keyFile.read().withNewKey() : keyFile.read();
        Map<Path, Rewritten> rewritten = new LinkedHashMap<>();
        for (Path file : files) {
            rewritten.put(file, rewrite(file, keys));
        }
        if (newKey) {
            keyFile.replace(keys);
        }
        for (Map.Entry<Path, Rewritten> file : rewritten.entrySet()) {
            if (file.getValue().secrets() > 0) {
                PrivateFiles.replace(
                        file.getKey(),
                        file.getValue().text().getBytes(file.getValue().charset()));
            }
            progress.stored(file.getKey(), file.getValue().secrets());
        }
    }

    /** Moves the files to the newest key, and leaves only that. Returns a copy of the key file as it was. */
    public Path retire(Collection<Path> files, Progress progress) throws IOException {
        try (Closeable alone = keyFile.lock()) {
            move(files, false, progress);
            MasterKeys keys = keyFile.read();
            Path copy = Path.of(keyFile.path() + ".before-" + keys.current().id());
            if (Files.notExists(copy)) {
                PrivateFiles.write(copy, keys.format().getBytes(UTF_8));
            }
            keyFile.replace(keys.withoutOldKeys());
            return copy;
        }
    }

    private static Rewritten rewrite(Path file, MasterKeys keys) throws IOException {
        if (Files.size(file) > LARGEST_MEGABYTES << 20) {
            throw new IOException(file + " is larger than " + LARGEST_MEGABYTES + " MB, and so is no configuration");
        }
        byte[] content = Files.readAllBytes(file);
        Charset charset = losslessCharset(content);
        Matcher envelopes = Envelope.FORM.matcher(new String(content, charset));
        StringBuilder text = new StringBuilder();
        int secrets = 0;
        while (envelopes.find()) {
            secrets++;
            try {
                envelopes.appendReplacement(text, Envelope.seal(Envelope.open(envelopes.group(), keys), keys));
            } catch (IOException e) {
                throw new IOException(
                        "secret number " + secrets + " in " + file + " does not open: " + e.getMessage(), e);
            }
        }
        return new Rewritten(envelopes.appendTail(text).toString(), charset, secrets);
    }

    /** An envelope is ASCII, and every other byte must stay as it is, a byte order mark included. */
    private static Charset losslessCharset(byte[] content) {
        return switch (HexFormat.of().formatHex(content, 0, Math.min(2, content.length))) {
            case "fffe" -> UTF_16LE;
            case "feff" -> UTF_16BE;
            default -> ISO_8859_1;
        };
    }
}
