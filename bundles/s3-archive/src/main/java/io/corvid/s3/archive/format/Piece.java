package io.corvid.s3.archive.format;

import io.corvid.transfer.cluster.Range;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What an object's name says. It stands for a range of a partition's offsets, the end excluded, and begins where the
 * one before it ends. Offsets in the range that have no record were compacted, aborted, or a transaction's marker.
 *
 * @param latest the highest timestamp of its records
 */
public record Piece(long from, long to, int count, long latest, Kind kind) {
    /** Any but the first has text that says what happened. */
    public enum Kind {
        RECORDS,
        /** The range could not be archived. */
        GAP,
        /** The range had other records later, which are not archived. */
        REUSED
    }

    private static final Pattern NAME =
            Pattern.compile("(0\\d{19})-(0\\d{19})(?:\\.(?:gap|reused)|-(\\d{1,9})-(\\d{1,19})\\.records)");

    public static Piece of(long from, long to, List<Item> items) {
        return new Piece(
                from,
                to,
                items.size(),
                items.stream().mapToLong(Item::timestamp).reduce(0, Math::max),
                Kind.RECORDS);
    }

    public static Piece gap(long from, long to) {
        return new Piece(from, to, 0, 0, Kind.GAP);
    }

    public static Piece reused(long from, long to) {
        return new Piece(from, to, 0, 0, Kind.REUSED);
    }

    public boolean isGap() {
        return kind != Kind.RECORDS;
    }

    /** Nothing if Corvid would not write that name. */
    static Optional<Piece> parse(String name) {
        Matcher parts = NAME.matcher(name);
        try {
            return Optional.of(parts)
                    .filter(Matcher::matches)
                    .map(Piece::of)
                    .filter(piece -> piece.name().equals(name));
        } catch (NumberFormatException tooLarge) {
            return Optional.empty();
        }
    }

    private static Piece of(Matcher name) {
        long from = Long.parseLong(name.group(1));
        long to = Long.parseLong(name.group(2));
        return name.group(3) == null
                ? new Piece(from, to, 0, 0, name.group().endsWith(".gap") ? Kind.GAP : Kind.REUSED)
                : new Piece(from, to, Integer.parseInt(name.group(3)), Long.parseLong(name.group(4)), Kind.RECORDS);
    }

    /** Names sort as their offsets do. */
    String name() {
        return padded(from) + "-" + padded(to) + (isGap() ? "" : "-" + count + "-" + latest) + "."
                + kind.name().toLowerCase(Locale.ROOT);
    }

    static String padded(long offset) {
        return String.format(Locale.ROOT, "%020d", offset);
    }

    public Range range() {
        return new Range(from, to);
    }
}
