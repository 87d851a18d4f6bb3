package io.corvid.secrets;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.crypto.SecretKey;
import javax.crypto.spec.SecretKeySpec;

/**
 * The content of a master key file: {@code corvid-master-key 1}, and then a line for each key with its id and its 256
 * bits in base 64. The first encrypts, and all decrypt. It is immutable.
 */
public final class MasterKeys {
    private static final String HEADER = "corvid-master-key ";
    private static final int FORMAT = 1;
    private static final int ID_BYTES = 4;
    private static final int KEY_BYTES = 32;
    private static final Pattern LINE = Pattern.compile("([0-9a-f]{8})\\h+([A-Za-z0-9+/]{43}=)");
    private static final SecureRandom RANDOM = new SecureRandom();

    /** One key. */
    record Entry(String id, SecretKey key) {}

    private final List<Entry> entries;

    private MasterKeys(List<Entry> entries) {
        this.entries = entries;
    }

    public static MasterKeys generate() {
        return new MasterKeys(List.of()).withNewKey();
    }

    /** The exception's message is the end of a sentence about the file, and repeats nothing that is in it. */
    static MasterKeys parse(String text) throws IOException {
        List<String> lines = text.replace("\uFEFF", "")
                .lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty())
                .toList();
        if (lines.size() < 2 || !lines.get(0).startsWith(HEADER)) {
            throw new IOException("is not one that 'corvid secret init' wrote, or is cut short");
        }
        if (!lines.get(0).equals(HEADER + FORMAT)) {
            throw new IOException("was written by a later release");
        }
        List<Entry> entries = new ArrayList<>();
        for (String line : lines.subList(1, lines.size())) {
            Matcher parts = LINE.matcher(line);
            if (!parts.matches()) {
                throw new IOException(
                        "has a damaged key, its number " + (entries.size() + 1) + ". Restore the file from its copy");
            }
            entries.add(new Entry(
                    parts.group(1), new SecretKeySpec(Base64.getDecoder().decode(parts.group(2)), "AES")));
        }
        return new MasterKeys(List.copyOf(entries));
    }

    String format() {
        return entries.stream()
                .map(entry -> entry.id() + " "
                        + Base64.getEncoder().encodeToString(entry.key().getEncoded()) + "\n")
                .collect(joining("", HEADER + FORMAT + "\n", ""));
    }

    MasterKeys withNewKey() {
        Entry fresh =
                new Entry(HexFormat.of().formatHex(random(ID_BYTES)), new SecretKeySpec(random(KEY_BYTES), "AES"));
        return find(fresh.id()).isPresent()
                ? withNewKey()
                : new MasterKeys(
                        Stream.concat(Stream.of(fresh), entries.stream()).toList());
    }

    MasterKeys withoutOldKeys() {
        return new MasterKeys(List.of(current()));
    }

    Entry current() {
        return entries.get(0);
    }

    Optional<Entry> find(String id) {
        return entries.stream().filter(entry -> entry.id().equals(id)).findFirst();
    }

    static byte[] random(int length) {
        byte[] bytes = new byte[length];
        RANDOM.nextBytes(bytes);
        return bytes;
    }
}
