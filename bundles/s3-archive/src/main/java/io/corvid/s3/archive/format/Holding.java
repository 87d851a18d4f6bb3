package io.corvid.s3.archive.format;

import static java.util.stream.Collectors.toMap;

import io.corvid.transfer.cluster.Range;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** What the bucket holds of one partition, going by the objects' names. */
public record Holding(Log log, Chain chain, Map<Piece, Long> sizes) {
    /** One for each partition. The survey must be older than this call, or it may know of objects that it misses. */
    public static List<Holding> of(Archive archive, Survey.Topic topic) throws IOException {
        Map<Integer, List<Archive.Stored>> found = archive.list(topic.name(), topic.id());
        int count = found.keySet().stream()
                .mapToInt(last -> last + 1)
                .reduce(topic.partitions().size(), Math::max);
        return IntStream.range(0, count)
                .mapToObj(number -> of(
                        topic.log(number),
                        found.getOrDefault(number, List.of()),
                        number < topic.partitions().size()
                                ? topic.partitions().get(number)
                                : new Survey.Partition(0, 0, 0)))
                .toList();
    }

    public static Holding of(Archive archive, Survey.Registry registry) throws IOException {
        return of(
                registry.log(),
                archive.list(registry.topic(), registry.id()).getOrDefault(0, List.of()),
                new Survey.Partition(0, registry.archived(), 0));
    }

    private static Holding of(Log log, List<Archive.Stored> objects, Survey.Partition known) {
        Map<Piece, Long> sizes = objects.stream().collect(toMap(Archive.Stored::piece, Archive.Stored::size));
        return new Holding(log, Chain.of(sizes.keySet(), known.begin(), known.archived()), sizes);
    }

    public String describeMissing(Archive archive, Range range) {
        return archive.address(log) + Piece.padded(range.start()) + "-* is missing, with " + Chain.describe(log, range);
    }
}
