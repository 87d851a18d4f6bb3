package io.corvid.itests.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.itests.support.Program;
import io.corvid.itests.support.Project;
import io.corvid.itests.support.Unchecked;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.record.internal.DefaultRecordBatch;
import org.apache.kafka.common.record.internal.Records;

/** A host's small disk: a tmpfs that only this run can see. */
final class Disk {
    private static final String SIZE = "768m";

    private final Path root = Project.scratch("disk");

    Disk() {
        Program.run("mount", "-t", "tmpfs", "-o", "size=" + SIZE, "tmpfs", root).assertSucceeded();
    }

    Path data() {
        return root.resolve("data");
    }

    Path kafka() {
        return data().resolve("kafka");
    }

    void fill() {
        assertThat(Program.run("dd", "if=/dev/zero", "of=" + ballast(), "bs=1M").err())
                .contains("No space left");
    }

    void free() {
        Unchecked.run(() -> Files.delete(ballast()));
    }

    private Path ballast() {
        return root.resolve("ballast");
    }

    /** A partition's segments, the oldest first. */
    List<Path> segments(TopicPartition partition) {
        try (Stream<Path> files = Unchecked.get(() -> Files.list(kafka().resolve(partition.toString())))) {
            return files.filter(file -> file.toString().endsWith(".log"))
                    .sorted()
                    .toList();
        }
    }

    /** Cuts the last segment short, or inverts one of its bytes, and says which. */
    String damage(TopicPartition partition, Random dice) {
        Path segment = segments(partition).stream()
                .filter(file -> file.toFile().length() > 0)
                .reduce((earlier, later) -> later)
                .orElseThrow();
        return Unchecked.get(() -> {
            try (RandomAccessFile file = new RandomAccessFile(segment.toFile(), "rw")) {
                long place = (long) (dice.nextDouble() * file.length());
                if (dice.nextBoolean()) {
                    file.setLength(place);
                    return "cut short at " + place;
                }
                // No checksum covers a batch's first 17 bytes, so Kafka would not notice a change there.
                place = Math.max(place, startOfBatchAt(file, place) + DefaultRecordBatch.CRC_OFFSET);
                file.seek(place);
                int inverted = ~file.read();
                file.seek(place);
                file.write(inverted);
                return "changed at " + place;
            }
        });
    }

    private static long startOfBatchAt(RandomAccessFile segment, long place) throws IOException {
        long start = 0;
        while (true) {
            segment.seek(start + Records.SIZE_OFFSET);
            long next = start + Records.LOG_OVERHEAD + segment.readInt();
            if (next > place) {
                return start;
            }
            start = next;
        }
    }

    /** Kafka checks its segments at a start only if this mark is missing. */
    void forgetCleanShutdown() {
        Unchecked.run(() -> Files.delete(kafka().resolve(".kafka_cleanshutdown")));
    }

    /** Copies the node's files to where they outlast the run. */
    void keepCopy(Path folder) {
        Program.run("cp", "-r", "--sparse=always", data(), folder);
    }
}
