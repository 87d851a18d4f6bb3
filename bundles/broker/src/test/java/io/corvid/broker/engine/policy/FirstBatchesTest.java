package io.corvid.broker.engine.policy;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.junit.jupiter.api.Test;

class FirstBatchesTest {
    private static final Finding UNDECIDED = new Finding.Undecided("away");

    private final FirstBatches order = new FirstBatches();

    private Finding offer(String connection, int epoch, int sequence, Finding inspected) {
        MemoryRecords batch = MemoryRecords.withIdempotentRecords(
                Compression.NONE, 7, (short) epoch, sequence, new SimpleRecord(new byte[1]));
        return order.inOrder(connection, "orders", 0, batch, () -> CompletableFuture.completedFuture(inspected))
                .join();
    }

    @Test
    void onlyTheSameSenderWaitsAndOnlyUntilItsFirstBatchIsDecided() {
        offer("a", 0, 0, UNDECIDED);

        assertThat(offer("a", 0, 1, Finding.ACCEPTED)).isEqualTo(FirstBatches.BEHIND);
        assertThat(offer("b", 0, 1, Finding.ACCEPTED)).isEqualTo(Finding.ACCEPTED);
        assertThat(offer("a", 1, 1, Finding.ACCEPTED)).isEqualTo(Finding.ACCEPTED);
        assertThat(offer("a", 0, 0, Finding.ACCEPTED)).isEqualTo(Finding.ACCEPTED);
        assertThat(offer("a", 0, 1, Finding.ACCEPTED)).isEqualTo(Finding.ACCEPTED);
    }

    @Test
    void aFirstBatchThatWentElsewhereIsNotAwaitedForEver() {
        offer("a", 0, 0, UNDECIDED);

        assertThat(IntStream.range(0, 6).mapToObj(i -> offer("a", 0, 9, Finding.ACCEPTED) == FirstBatches.BEHIND))
                .containsExactly(true, true, true, true, false, false);
    }
}
