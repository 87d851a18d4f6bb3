package io.corvid.audit.http;

import io.corvid.credentials.Loopback;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import org.osgi.service.component.ComponentException;

/** The collector's address. Events never cross a network in clear. */
final class Collector {
    private static final String KEY = "corvid.audit.http.url";

    private Collector() {}

    /** No message repeats the URL, whose query may hold a secret. */
    static URI parse(String url) {
        if (url.isEmpty()) {
            throw new ComponentException(KEY + " is not set. Set it to the collector's https:// address first.");
        }
        URI uri;
        try {
            uri = new URI(url);
        } catch (URISyntaxException e) {
            throw new ComponentException(KEY + " is not a URL: " + e.getReason() + ". Write it as https://HOST/PATH.");
        }
        if (uri.getHost() == null || uri.getScheme() == null || !uri.getScheme().matches("(?i)https?")) {
            throw new ComponentException(KEY + " is not a URL. Write it as https://HOST/PATH.");
        }
        if (uri.getUserInfo() != null) {
            throw new ComponentException(
                    KEY + " has a user's name in it. Use corvid.audit.http.token, or a client certificate.");
        }
        if (uri.getScheme().equalsIgnoreCase("http") && !Loopback.is(uri.getHost())) {
            throw new ComponentException(
                    KEY + " is plain HTTP to " + uri.getHost() + ", which is allowed for loopback only. Use https://.");
        }
        return uri;
    }

    /** Reads {@code Retry-After}: seconds, or a date. */
    static Optional<Duration> pause(String retryAfter, Instant now) {
        String text = retryAfter.strip();
        try {
            return Optional.of(
                    text.matches("\\d{1,9}")
                            ? Duration.ofSeconds(Long.parseLong(text))
                            : Duration.between(now, ZonedDateTime.parse(text, DateTimeFormatter.RFC_1123_DATE_TIME)));
        } catch (DateTimeParseException meaningless) {
            return Optional.empty();
        }
    }
}
