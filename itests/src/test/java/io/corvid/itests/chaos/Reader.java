package io.corvid.itests.chaos;

import static java.util.function.Function.identity;
import static java.util.stream.Collectors.toMap;

import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Unchecked;
import io.corvid.itests.support.User;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.RecordBatch;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.utils.Utils;

/** A consumer of every partition that notes what it sees. */
final class Reader implements Crew.Member {
    private static final List<TopicPartition> PARTITIONS = Testbed.allPartitions();

    private final Consumer<String, byte[]> consumer;
    private final View view;

    Reader(Clients clients, View view) {
        this.view = view;
        consumer = new KafkaConsumer<>(
                clients.with("auto.offset.reset", "earliest").settings(),
                new StringDeserializer(),
                new ByteArrayDeserializer());
        consumer.assign(PARTITIONS);
    }

    static Clients ofCommitted(Testbed testbed) {
        return testbed.as(User.ALICE).with("isolation.level", "read_committed");
    }

    @Override
    public void step() {
        consumer.poll(Duration.ofMillis(200))
                .forEach(record -> view.saw(
                        new TopicPartition(record.topic(), record.partition()),
                        record.offset(),
                        Long.parseLong(record.key())));
    }

    /** Reads to the logs' true ends, and so waits for every open transaction. */
    void drain(Admin admin) {
        var ends = Testbed.get(admin.listOffsets(
                        PARTITIONS.stream().collect(toMap(identity(), unused -> OffsetSpec.latest())))
                .all());
        Poll.eventually().pollInterval(Duration.ofMillis(1)).until(() -> {
            step();
            return PARTITIONS.stream()
                    .allMatch(partition ->
                            consumer.position(partition) >= ends.get(partition).offset());
        });
    }

    /** What a replica holds. Its checksums must be right. */
    static void readFiles(Disk disk, View view) {
        for (TopicPartition partition : PARTITIONS) {
            for (Path segment : disk.segments(partition)) {
                byte[] bytes = Unchecked.get(() -> Files.readAllBytes(segment));
                for (RecordBatch batch :
                        MemoryRecords.readableRecords(ByteBuffer.wrap(bytes)).batches()) {
                    batch.ensureValid();
                    if (!batch.isControlBatch()) {
                        batch.forEach(record ->
                                view.saw(partition, record.offset(), Long.parseLong(Utils.utf8(record.key()))));
                    }
                }
            }
        }
    }

    @Override
    public void close() {
        consumer.close();
    }
}
