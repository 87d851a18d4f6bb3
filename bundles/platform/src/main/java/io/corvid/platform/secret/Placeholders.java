package io.corvid.platform.secret;

import io.corvid.credentials.Jaas;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The syntax {@code ${name:reference}}. Doubling the dollar sign makes it plain text. */
public final class Placeholders {
    private static final char UNQUOTED = 0;
    private static final Pattern FORM = Pattern.compile("(\\$?)\\$\\{\\h*+([A-Za-z][\\w.-]*+)\\h*+:([^}]*+)(}?)");

    /**
     * One placeholder.
     *
     * @param provider in lower case
     */
    public record Placeholder(String provider, String reference) {
        /** An encrypted one is long, and may be a password that was pasted in its place. */
        @Override
        public String toString() {
            return "${" + provider + ":" + (provider.equals("encrypted") ? "..." : reference) + "}";
        }
    }

    /** Gives a placeholder's secret. */
    public interface Lookup {
        String secretOf(Placeholder placeholder) throws IOException;
    }

    private final Set<String> leftAlone;

    /** Placeholders with these names are someone else's. */
    public Placeholders(Set<String> leftAlone) {
        this.leftAlone = Set.copyOf(leftAlone);
    }

    /** Whether {@link #replace} would change the value. */
    public boolean areIn(String value) {
        return FORM.matcher(value).results().anyMatch(found -> !leftAlone.contains(found.group(2)));
    }

    public List<Placeholder> in(String value) {
        return FORM.matcher(value)
                .results()
                .filter(found -> found.group(1).isEmpty() && !leftAlone.contains(found.group(2)))
                .map(Placeholders::placeholder)
                .toList();
    }

    /** Whether there is any text beside placeholders, whoever's they are. */
    public static boolean hasPlainText(String value) {
        return !FORM.matcher(value).replaceAll("$1").isBlank();
    }

    /** A secret is never searched for further placeholders. */
    public String replace(String value, boolean jaas, Lookup lookup) throws IOException {
        StringBuilder result = new StringBuilder();
        Matcher found = FORM.matcher(value);
        char openQuote = UNQUOTED;
        int done = 0;
        while (found.find()) {
            String before = value.substring(done, found.start());
            openQuote = quoteAfter(before, openQuote);
            done = found.end();
            result.append(before);
            if (leftAlone.contains(found.group(2))) {
                result.append(found.group());
            } else if (!found.group(1).isEmpty()) {
                result.append(found.group().substring(1));
            } else if (found.group(4).isEmpty()) {
                throw new IOException(
                        "has a placeholder that does not end. Close it with }, or write $${ if it is none");
            } else {
                String secret = lookup.secretOf(placeholder(found));
                boolean whole = found.group().equals(value.strip());
                result.append(jaas && !whole ? inJaas(secret, openQuote != UNQUOTED) : secret);
            }
        }
        return result.append(value, done, value.length()).toString();
    }

    private static char quoteAfter(String jaas, char before) {
        char open = before;
        for (int i = 0; i < jaas.length(); i++) {
            char next = jaas.charAt(i);
            if (open == UNQUOTED) {
                open = next == '"' || next == '\'' ? next : UNQUOTED;
            } else if (next == '\\') {
                i++;
            } else if (next == open) {
                open = UNQUOTED;
            }
        }
        return open;
    }

    private static String inJaas(String secret, boolean quoted) {
        return quoted ? Jaas.escape(secret) : Jaas.quote(secret);
    }

    private static Placeholder placeholder(MatchResult found) {
        return new Placeholder(
                found.group(2).toLowerCase(Locale.ROOT), found.group(3).strip());
    }
}
