package io.corvid.s3.archive.record;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.s3.archive.format.Chain;
import io.corvid.s3.archive.format.Item;
import io.corvid.s3.archive.format.Log;
import io.corvid.transfer.cluster.Range;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class LaneTest {
    private static final byte[] MEGABYTE = new byte[1 << 20];

    private final Lane lane = new Lane(new Log("orders", "ID", 0), 10);

    private static List<Item> at(long... offsets) {
        return LongStream.of(offsets)
                .mapToObj(offset -> new Item(offset, 0, null, MEGABYTE, List.of()))
                .toList();
    }

    private static List<String> ranges(List<Lane.Draft> drafts) {
        return drafts.stream()
                .map(Lane.Draft::piece)
                .map(piece -> piece.from() + (piece.isGap() ? " gap " : " to ") + piece.to())
                .toList();
    }

    @Property(seed = "11", tries = 200)
    void objectsAreBoundedFollowEachOtherAndHoldEachConfirmedRecordOnce(@ForAll long seed) {
        Random random = new Random(seed);
        Lane fresh = new Lane(lane.log(), 10);
        List<Long> read = new ArrayList<>();
        List<Lane.Draft> drafts = new ArrayList<>();
        for (int step = 0; step < 200; step++) {
            switch (random.nextInt(12)) {
                case 0 -> fresh.confirm();
                case 1 -> drafts.addAll(fresh.seal());
                case 2 -> fresh.passed(fresh.next() + random.nextInt(3), 0);
                default -> {
                    read.add(fresh.next() + random.nextInt(3));
                    fresh.add(at(read.get(read.size() - 1), read.get(0)), 0);
                }
            }
        }
        fresh.confirm();
        drafts.addAll(fresh.seal());

        Chain chain = Chain.of(drafts.stream().map(Lane.Draft::piece).toList(), 10, fresh.next());
        assertThat(chain.missing()).isEmpty();
        assertThat(drafts.stream().flatMap(draft -> draft.items().stream()).map(Item::offset))
                .isEqualTo(read);
        assertThat(drafts).allSatisfy(draft -> {
            assertThat(draft.weight()).isLessThan(Lane.FULL * 3 / 2);
            assertThat(draft.items())
                    .allMatch(item -> item.offset() >= draft.piece().from()
                            && item.offset() < draft.piece().to());
        });
        assertThat(fresh.weight()).isZero();
    }

    @Test
    void aJumpIsALossOnlyIfThePartitionNowStartsBeyondIt() {
        lane.add(at(10), 0);
        lane.confirm();

        assertThat(lane.reconcile(new Range(5, 99), 20)).isEmpty();
        assertThat(ranges(lane.reconcile(new Range(18, 99), 20))).containsExactly("10 to 11", "11 gap 18");
    }

    @Test
    void offsetsThatAreGivenOutAgainAreOneGap() {
        lane.add(at(10, 11, 12), 0);
        lane.confirm();

        assertThat(ranges(lane.reconcile(new Range(0, 11), 13))).containsExactly("10 to 13", "11 gap 13");
        assertThat(lane.reconcile(new Range(0, 12), 13)).isEmpty();
        assertThat(lane.isSurprisedBy(0)).isFalse();
    }

    @Test
    void whatCouldBeOfTheNextLifeOfTheTopicIsNotKept() {
        lane.add(at(10), 0);
        lane.confirm();
        lane.add(at(11, 12), 0);

        assertThat(ranges(lane.abandon())).containsExactly("10 to 11", "11 gap 13");
    }
}
