package io.corvid.credentials.guards;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/**
 * Lays a text out as cluster-wide broker settings, which the controller keeps although it does not know them, up to
 * 32,767 bytes each. {@code corvid.document.NAME} is {@code 1 PARTS CRC}, whose 1 is the version of this format, and
 * {@code corvid.document.NAME.0} and so on are the text, compressed with gzip, in base 64.
 */
public final class DocumentSettings {
    private static final int PART_LENGTH = 30_000;
    private static final int LARGEST_COMPRESSED = 1 << 20;
    private static final int LARGEST_TEXT = 64 << 20;
    private static final Pattern HEADER = Pattern.compile("1 (\\d{1,4}) \\d+");

    private DocumentSettings() {}

    public static String key(String name) {
        if (!name.matches("[a-z0-9-]+")) {
            throw new IllegalArgumentException("A document's name is lower-case letters, digits and dashes: " + name);
        }
        return "corvid.document." + name;
    }

    /** The settings to set, and with null those to delete, so that the text takes the place of the present one. */
    public static Map<String, @Nullable String> replacement(String name, String text, Map<String, String> present)
            throws IOException {
        Map<String, @Nullable String> settings = new HashMap<>();
        present.keySet().stream()
                .filter(old -> old.startsWith(key(name) + "."))
                .forEach(old -> settings.put(old, null));
        settings.putAll(encode(name, text));
        return settings;
    }

    static Map<String, String> encode(String name, String text) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (GZIPOutputStream gzip = new GZIPOutputStream(packed)) {
            gzip.write(text.getBytes(UTF_8));
        }
        if (packed.size() > LARGEST_COMPRESSED) {
            throw new IOException(
                    "compressed, it takes " + packed.size() + " bytes, and the limit is " + LARGEST_COMPRESSED);
        }
        String encoded = Base64.getEncoder().encodeToString(packed.toByteArray());
        Map<String, String> settings = new HashMap<>();
        for (int from = 0; from < encoded.length(); from += PART_LENGTH) {
            settings.put(
                    key(name) + "." + settings.size(),
                    encoded.substring(from, Math.min(from + PART_LENGTH, encoded.length())));
        }
        CRC32 checksum = new CRC32();
        checksum.update(packed.toByteArray());
        settings.put(key(name), "1 " + settings.size() + " " + checksum.getValue());
        return settings;
    }

    public static Optional<String> decode(String name, Map<String, String> settings) throws IOException {
        String header = settings.get(key(name));
        if (header == null) {
            return Optional.empty();
        }
        Matcher parts = HEADER.matcher(header);
        if (!parts.matches()) {
            throw new IOException("it was stored by a later release");
        }
        String encoded = IntStream.range(0, Integer.parseInt(parts.group(1)))
                .mapToObj(part -> settings.getOrDefault(key(name) + "." + part, ""))
                .collect(joining());
        try (InputStream gzip =
                new GZIPInputStream(new ByteArrayInputStream(Base64.getDecoder().decode(encoded)))) {
            byte[] text = gzip.readNBytes(LARGEST_TEXT);
            if (gzip.read() >= 0) {
                throw new IOException("it is too large");
            }
            return Optional.of(new String(text, UTF_8));
        } catch (IllegalArgumentException | ZipException | EOFException e) {
            throw new IOException("it is damaged", e);
        }
    }
}
