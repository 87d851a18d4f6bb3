package io.corvid.registry.rest;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The media types of requests and answers, which all are JSON. */
final class MediaTypes {
    /** The preferred one first. */
    private static final List<String> ANSWERED = List.of(
            "application/vnd.schemaregistry.v1+json", "application/vnd.schemaregistry+json", "application/json");

    static final String DEFAULT = ANSWERED.get(0);

    private static final Pattern QUALITY = Pattern.compile(";\\s*q\\s*=\\s*(\\d+\\.?\\d*|\\.\\d+)");

    private MediaTypes() {}

    static boolean isRead(String contentType) {
        String type = bare(contentType);
        return type.isEmpty() || type.equals("application/octet-stream") || ANSWERED.contains(type);
    }

    /** The type that an {@code Accept} header likes best. */
    static Optional<String> choose(String accept) {
        List<String> ranges = List.of((accept.isBlank() ? "*/*" : accept.toLowerCase(Locale.ROOT)).split(",", -1));
        return ANSWERED.stream()
                .filter(type -> quality(type, ranges) > 0)
                .max(Comparator.comparingDouble(type -> quality(type, ranges)));
    }

    /** The most specific range that covers the type counts. */
    private static double quality(String type, List<String> ranges) {
        return Stream.of(type, "application/*", "*/*", "*")
                .flatMap(name -> ranges.stream().filter(range -> bare(range).equals(name)))
                .findFirst()
                .map(QUALITY::matcher)
                .map(quality -> quality.find() ? Double.parseDouble(quality.group(1)) : 1)
                .orElse(0.0);
    }

    private static String bare(String type) {
        return type.split(";", 2)[0].strip().toLowerCase(Locale.ROOT);
    }
}
