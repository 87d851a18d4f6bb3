package io.corvid.registry.json;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * A regular expression whose search pays for each character that it reads. Backtracking can also run away without
 * reading any, as {@code (|)(|)(|)x} does, so each choice is followed by an empty look-ahead: that asks the text for
 * its length, and pays too.
 */
final class BoundedPattern {
    private static final int MAX_LENGTH = 4096;
    private static final int MAX_REPEATS = 100_000;
    private static final String PROBE = "(?=)";
    private static final Pattern TOKEN = Pattern.compile(
            "\\\\Q.*?(?:\\\\E|\\z)|\\\\[pPxN]\\{[^}]*}|\\\\c?.|\\[\\^?]?|(?<spacing>\\(\\?[a-zA-Z]*x)|\\(\\?"
                    + "|(?<choice>\\||(?:[*+?]|\\{(?<repeats>\\d+)(?:,\\d*)?})[?+]?)|.",
            Pattern.DOTALL);

    private final String source;
    private final Pattern probed;
    private final int readCost;
    private final int probeCost;

    /** @throws PatternSyntaxException if it is malformed or past a limit */
    BoundedPattern(String source) {
        if (source.length() > MAX_LENGTH) {
            throw new PatternSyntaxException("It has more than " + MAX_LENGTH + " characters", source, -1);
        }
        this.source = Pattern.compile(source).pattern();
        StringBuilder text = new StringBuilder();
        int openClasses = 0;
        int classLength = 0;
        int longestClass = 0;
        int mostRepeats = 0;
        for (Matcher token = TOKEN.matcher(source); token.find(); ) {
            text.append(token.group());
            if (token.group().startsWith("[")) {
                openClasses++;
            } else if (openClasses > 0) {
                openClasses -= token.group().equals("]") ? 1 : 0;
                longestClass = Math.max(longestClass, ++classLength);
            } else if (token.group("spacing") != null) {
                throw new PatternSyntaxException("JSON Schema has no flag x", source, token.start());
            } else {
                classLength = 0;
                text.append(token.group("choice") == null ? "" : PROBE);
                mostRepeats = Math.max(mostRepeats, repeats(token, source));
            }
        }
        probed = Pattern.compile(text.toString());
        readCost = 2 + longestClass / 8;
        probeCost = 2 + mostRepeats / 4 + source.length() / 64;
    }

    boolean isFoundIn(String text, Budget budget) {
        budget.spend(probeCost);
        return probed.matcher(new Metered(text, budget))
                .useTransparentBounds(true)
                .find();
    }

    String source() {
        return source;
    }

    private static int repeats(Matcher token, String source) {
        String digits = token.group("repeats");
        int repeats = digits == null ? 0 : Integer.parseInt(digits);
        if (repeats > MAX_REPEATS) {
            throw new PatternSyntaxException("It demands more than " + MAX_REPEATS + " repeats", source, -1);
        }
        return repeats;
    }

    private final class Metered implements CharSequence {
        private final String text;
        private final Budget budget;

        Metered(String text, Budget budget) {
            this.text = text;
            this.budget = budget;
        }

        @Override
        public char charAt(int index) {
            budget.spend(readCost);
            return text.charAt(index);
        }

        @Override
        public int length() {
            budget.spend(probeCost);
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return new Metered(text.substring(start, end), budget);
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
