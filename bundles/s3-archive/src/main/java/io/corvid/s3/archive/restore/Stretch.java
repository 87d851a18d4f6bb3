package io.corvid.s3.archive.restore;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.corvid.s3.BucketException;
import io.corvid.s3.archive.format.Archive;
import io.corvid.s3.archive.format.Chain;
import io.corvid.s3.archive.format.Holding;
import io.corvid.s3.archive.format.Item;
import io.corvid.s3.archive.format.Log;
import io.corvid.s3.archive.format.Piece;
import io.corvid.s3.archive.format.Verification;
import io.corvid.transfer.cluster.Range;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/** The records of one partition that a restore brings. A record's index is the number of those before it. */
record Stretch(Log log, List<Step> steps) {
    /** The records of one object in a range of offsets. The first has the index {@code first}. */
    record Step(Piece piece, long size, Range range, long first, int count) {
        List<Item> among(List<Item> all) {
            return count == all.size() ? all : within(range, all);
        }
    }

    private static List<Item> within(Range range, List<Item> items) {
        return items.stream()
                .filter(item -> item.offset() >= range.start() && item.offset() < range.end())
                .toList();
    }

    /** Only an object that counts in part is read, unless it is to salvage. {@code warnings} takes what is left out. */
    static Stretch of(Archive archive, Holding holding, Request request, Collection<String> warnings)
            throws IOException {
        Log log = holding.log();
        long until = requireNonNullElse(request.until(), Long.MAX_VALUE);
        List<Step> steps = new ArrayList<>();
        long total = 0;
        long cut = Long.MAX_VALUE;
        for (Iterator<Chain.Link> links = holding.chain().links().iterator();
                links.hasNext() && cut == Long.MAX_VALUE; ) {
            Chain.Link link = links.next();
            Piece piece = link.piece();
            Range range = new Range(link.from(), piece.to());
            int count = piece.count();
            if (link.from() > piece.from() || piece.latest() > until || request.has(Request.Flag.SALVAGE)) {
                List<Item> items = within(range, read(archive, log, piece, request, warnings));
                cut = items.stream()
                        .filter(item -> item.timestamp() > until)
                        .mapToLong(Item::offset)
                        .findFirst()
                        .orElse(cut);
                range = new Range(link.from(), Math.min(cut, piece.to()));
                count = within(range, items).size();
            }
            if (count > 0) {
                steps.add(new Step(piece, requireNonNull(holding.sizes().get(piece)), range, total, count));
                total += count;
            }
        }
        checkHoles(archive, holding, cut, request, warnings);
        return new Stretch(log, steps);
    }

    private static List<Item> read(Archive archive, Log log, Piece piece, Request request, Collection<String> warnings)
            throws IOException {
        try {
            return archive.read(log, piece);
        } catch (BucketException e) {
            if (!request.has(Request.Flag.SALVAGE) || !Verification.isFault(e)) {
                throw e;
            }
            warnings.add(e.getMessage() + ". Its " + piece.count() + " records are left out.");
            return List.of();
        }
    }

    private static void checkHoles(
            Archive archive, Holding holding, long cut, Request request, Collection<String> warnings)
            throws BucketException {
        for (Range missing : holding.chain().missing()) {
            if (missing.start() < cut) {
                if (!request.has(Request.Flag.SALVAGE)) {
                    throw new BucketException(BucketException.Kind.MISSING, holding.describeMissing(archive, missing));
                }
                warnings.add(holding.describeMissing(archive, missing) + ". They are left out.");
            }
        }
        holding.chain().gaps().stream()
                .filter(gap -> gap.from() < cut)
                .forEach(gap ->
                        warnings.add("The archive has a gap at " + Chain.describe(holding.log(), gap.range()) + "."));
    }

    long total() {
        return steps.isEmpty()
                ? 0
                : steps.get(steps.size() - 1).first()
                        + steps.get(steps.size() - 1).count();
    }

    /** The source's offset before which all of its records lie. */
    long end() {
        return steps.isEmpty() ? 0 : steps.get(steps.size() - 1).range().end();
    }

    /** Whether it begins with the records that an earlier run has written, and so counts as that did. */
    boolean continues(Archive archive, Claim.Mark mark) throws IOException {
        return mark.count() == 0
                || indexesOf(archive, new TreeSet<>(Set.of(mark.sourceOffset())))
                        .containsValue(mark.count());
    }

    /** The steps that have the record of this index, and all later ones. */
    List<Step> from(long index) {
        return steps.stream()
                .filter(step -> step.first() + step.count() > index)
                .toList();
    }

    Item at(Archive archive, long index) throws IOException {
        Step step = from(index).get(0);
        return step.among(archive.read(log, step.piece())).get((int) (index - step.first()));
    }

    /** For each offset, the index of the first record at or after it, or else the total. */
    Map<Long, Long> indexesOf(Archive archive, SortedSet<Long> offsets) throws IOException {
        Map<Long, Long> indexes = new HashMap<>();
        long done = Long.MIN_VALUE;
        for (Step step : steps) {
            Range range = step.range();
            boolean isDense = range.end() - range.start() == step.count();
            List<Item> items = List.of();
            for (long offset : offsets.subSet(done, range.end())) {
                if (!isDense && offset > range.start() && items.isEmpty()) {
                    items = step.among(archive.read(log, step.piece()));
                }
                long before = isDense
                        ? Math.max(0, offset - range.start())
                        : items.stream().filter(item -> item.offset() < offset).count();
                indexes.put(offset, step.first() + before);
            }
            done = range.end();
        }
        offsets.tailSet(done).forEach(offset -> indexes.put(offset, total()));
        return indexes;
    }
}
