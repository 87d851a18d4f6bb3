package io.corvid.s3.archive.format;

import static java.util.Comparator.comparingLong;

import io.corvid.transfer.cluster.Range;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/**
 * A partition's objects in order. Two writers may have overlapped, as after a time-out, and then agree on each offset.
 *
 * @param missing the ranges that should have an object, and have none
 * @param end where the archive of the partition ends
 */
public record Chain(List<Link> links, List<Piece> gaps, List<Range> missing, long end) {
    /** An object whose records count from an offset on. */
    public record Link(Piece piece, long from) {}

    /** The objects should reach from {@code begin} to at least {@code archived}. */
    public static Chain of(Collection<Piece> pieces, long begin, long archived) {
        List<Piece> ordered = pieces.stream()
                .sorted(comparingLong(Piece::from).thenComparingLong(piece -> -piece.to()))
                .toList();
        List<Link> links = new ArrayList<>();
        List<Range> missing = new ArrayList<>();
        long read = 0;
        long covered = begin;
        for (Piece piece : ordered) {
            if (piece.from() > covered) {
                missing.add(new Range(covered, piece.from()));
            }
            covered = Math.max(covered, piece.to());
            if (!piece.isGap() && piece.to() > read) {
                links.add(new Link(piece, Math.max(read, piece.from())));
                read = piece.to();
            }
        }
        if (archived > covered) {
            missing.add(new Range(covered, archived));
        }
        List<Piece> gaps = ordered.stream()
                .filter(piece -> piece.kind() == Piece.Kind.REUSED || (piece.isGap() && !covers(links, piece.range())))
                .toList();
        return new Chain(links, gaps, missing, Math.max(covered, archived));
    }

    /** One writer may have given up on records that another still had on their way. */
    private static boolean covers(List<Link> links, Range range) {
        long reached = range.start();
        for (Link link : links) {
            reached = link.from() <= reached ? Math.max(reached, link.piece().to()) : reached;
        }
        return reached >= range.end();
    }

    /** A range as people count: with its last offset. */
    public static String describe(Log log, Range range) {
        return "offsets " + range.start() + " to " + (range.end() - 1) + " of " + log;
    }
}
