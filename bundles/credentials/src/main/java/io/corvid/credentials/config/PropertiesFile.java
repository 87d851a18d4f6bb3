package io.corvid.credentials.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.corvid.api.command.CommandException;
import io.corvid.boot.IoErrors;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.io.input.BOMInputStream;

/** Reads a properties file as people save one: with any line ends, a byte order mark, or stray spaces. */
public final class PropertiesFile {
    private static final int LARGEST_MEGABYTES = 4;
    private static final char UNDECODABLE = '\uFFFD';
    private static final Pattern OUTER_SPACE = Pattern.compile("^\\h++|(?<!\\h)\\h++$", Pattern.MULTILINE);

    /** Java takes a web page's no-break space beside the equals sign for part of the key or the value. */
    private static final Pattern OUTER_NO_BREAK = Pattern.compile("^\\xA0++|(?<!\\xA0)\\xA0++$");

    private PropertiesFile() {}

    public static Map<String, String> read(Path file) throws CommandException {
        return read(file.toString(), () -> Files.newInputStream(file));
    }

    public static Map<String, String> read(String file, IOSupplier<InputStream> content) throws CommandException {
        try (BOMInputStream in = BOMInputStream.builder()
                .setInputStream(content.get())
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get()) {
            byte[] bytes = in.readNBytes(LARGEST_MEGABYTES << 20);
            if (in.read() >= 0) {
                throw new IOException("it is larger than " + LARGEST_MEGABYTES + " MB");
            }
            return parse(new String(bytes, requireNonNullElse(in.getBOMCharsetName(), UTF_8.name())));
        } catch (IOException e) {
            throw new CommandException("Cannot read the configuration " + file + ": " + IoErrors.describe(e) + ".", e);
        }
    }

    static Map<String, String> parse(String text) throws IOException {
        Properties properties = new Properties();
        try {
            // Spaces after a line's closing backslash would otherwise cut a JAAS string short.
            properties.load(new StringReader(OUTER_SPACE.matcher(text).replaceAll("")));
        } catch (IllegalArgumentException e) {
            throw new IOException("it has a backslash and a u that start no Unicode escape. Double the backslash", e);
        }
        Map<String, String> settings = new TreeMap<>();
        for (String key : properties.stringPropertyNames()) {
            String value = OUTER_NO_BREAK
                    .matcher(properties.getProperty(key))
                    .replaceAll("")
                    .strip();
            if (key.indexOf('\0') >= 0) {
                throw new IOException("it is not text in UTF-8. Save it as UTF-8");
            }
            if ((key + value).indexOf(UNDECODABLE) >= 0) {
                throw new IOException("the setting " + key + " is not in UTF-8. Save the file as UTF-8");
            }
            settings.put(OUTER_NO_BREAK.matcher(key).replaceAll(""), value);
        }
        return settings;
    }
}
