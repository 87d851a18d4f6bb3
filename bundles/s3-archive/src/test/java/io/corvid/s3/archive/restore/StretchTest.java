package io.corvid.s3.archive.restore;

import static java.util.stream.Collectors.toCollection;
import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.s3.archive.format.Archive;
import io.corvid.s3.archive.format.Holding;
import io.corvid.s3.archive.format.Item;
import io.corvid.s3.archive.format.Log;
import io.corvid.s3.archive.format.MemoryBucket;
import io.corvid.s3.archive.format.Piece;
import io.corvid.s3.archive.format.Survey;
import io.corvid.transfer.cluster.Range;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class StretchTest {
    private static final int END = 120;

    @Property(seed = "13", tries = 300)
    void overlappingWritersAndAnyRestartGiveEachRecordOnceAndEachGroupItsFirstUnread(@ForAll long seed)
            throws IOException {
        Random random = new Random(seed);
        Archive archive = new Archive(new MemoryBucket(), "a");
        Survey.Topic topic = new Survey.Topic(
                "t",
                "ID",
                0,
                Survey.State.FOLLOWED,
                1,
                Map.of(),
                null,
                List.of(new Survey.Partition(0, END, END)),
                Map.of(),
                List.of());
        int density = 1 + random.nextInt(4);
        List<Item> log = LongStream.range(0, END)
                .filter(any -> random.nextInt(4) < density)
                .mapToObj(offset -> new Item(offset, offset + random.nextInt(10), null, null, List.of()))
                .toList();
        for (int writer = 0; writer <= random.nextInt(3); writer++) {
            write(archive, topic.log(0), log, random);
        }
        long until = random.nextInt(2 * END);
        Request request = new Request(".*", Set.of(), Map.of(), "", until, Map.of(), Request.Acls.TOPICS, Set.of());
        List<Long> expected = log.stream()
                .takeWhile(item -> item.timestamp() <= until)
                .map(Item::offset)
                .toList();

        Stretch stretch = Stretch.of(archive, Holding.of(archive, topic).get(0), request, new ArrayList<>());

        int written = random.nextInt(expected.size() + 1);
        List<Long> rest = new ArrayList<>();
        try (Feed feed = new Feed(
                archive, List.of(new Feed.Rest(new Plan.Topic(topic, "t", List.of(stretch)), stretch, written)))) {
            for (Optional<Feed.Portion> portion = feed.next(); portion.isPresent(); portion = feed.next()) {
                portion.get().items().forEach(item -> rest.add(item.offset()));
            }
        }
        assertThat(stretch.total()).isEqualTo(expected.size());
        assertThat(rest).isEqualTo(expected.subList(written, expected.size()));
        SortedSet<Long> positions = LongStream.range(0, END + 5).boxed().collect(toCollection(TreeSet::new));
        assertThat(stretch.indexesOf(archive, positions))
                .hasSameSizeAs(positions)
                .allSatisfy((position, index) -> assertThat(index)
                        .isEqualTo(expected.stream()
                                .filter(offset -> offset < position)
                                .count()));
    }

    private static void write(Archive archive, Log place, List<Item> log, Random random) throws IOException {
        for (long from = 0; from < END; ) {
            Range range = new Range(from, Math.min(END, from + 1 + random.nextInt(40)));
            List<Item> items = log.stream()
                    .filter(item -> item.offset() >= range.start() && item.offset() < range.end())
                    .toList();
            Piece piece = Piece.of(from, range.end(), items);
            archive.put(place, piece, Archive.pack(place, piece, items));
            from = range.end();
        }
    }
}
