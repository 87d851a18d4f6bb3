package io.corvid.audit.journal;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One file of the journal, named after the number of its first event. */
public record Segment(Path file, long first) {
    /** The first line of a segment, and of the file of intents. */
    static final String HEADER = "corvid-audit 1";

    private static final Pattern NAME = Pattern.compile("0\\d{19}\\.log");

    static Segment in(Path directory, long first) {
        return new Segment(directory.resolve(digits(first) + ".log"), first);
    }

    /** Padded, so that numbers sort as text. */
    static String digits(long sequence) {
        String digits = Long.toString(sequence);
        return "0".repeat(20 - digits.length()) + digits;
    }

    /** Oldest first. */
    static List<Segment> list(Path directory) throws IOException {
        try (Stream<Path> files = Files.list(directory)) {
            return files.map(file -> file.getFileName().toString())
                    .filter(NAME.asMatchPredicate())
                    .filter(name -> name.compareTo(digits(Long.MAX_VALUE)) < 0)
                    .sorted()
                    .map(name -> in(directory, Long.parseLong(name.substring(0, name.indexOf('.')))))
                    .toList();
        }
    }

    /** Whether the line is a header, and throws if it is that of a later format. */
    static boolean isHeader(Path file, byte[] line) throws IOException {
        String text = new String(line, US_ASCII);
        if (!text.equals(HEADER) && text.matches("corvid-audit \\d+")) {
            throw new IOException(file + " was written by a later release");
        }
        return text.equals(HEADER);
    }
}
