package io.corvid.mirror.worker;

import io.corvid.mirror.guard.Admission;
import io.corvid.registry.model.SchemaId;
import io.corvid.transfer.guard.SchemaIds;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** Holds a topic's records back until the target has their schemas and takes their size. For the task's thread. */
final class Gate {
    /** Binary data can look like any number of ids. */
    private static final int MOST_IDS = 10_000;

    /** The source may come to register what was only such data when it was first seen. */
    private static final Duration REMEMBERED = Duration.ofMinutes(10);

    /** More than a batch and a record add, and than a header does. */
    private static final int RECORD_OVERHEAD = 128;

    private static final int HEADER_OVERHEAD = 10;

    private record Pass(Set<SchemaId> ids, int largest) {}

    private final String topic;
    private final Admission admission;
    private final Errand<Pass> errand;
    private final Set<SchemaId> passed = new HashSet<>();
    private long passedSinceNanos = System.nanoTime();
    private int largest;

    Gate(String topic, Admission admission, ExecutorService background) {
        this.topic = topic;
        this.admission = admission;
        errand = new Errand<>(background, Duration.ZERO);
    }

    /** If not, it sees to it, and is to be asked again. */
    boolean lets(List<ConsumerRecord<byte[], byte[]>> records) throws InterruptedException {
        errand.collect().ifPresent(this::accept);
        if (!errand.isDue()) {
            return false;
        }
        if (System.nanoTime() - passedSinceNanos > REMEMBERED.toNanos()) {
            forget();
        }
        Set<SchemaId> unknown = new HashSet<>();
        int size = 0;
        for (ConsumerRecord<byte[], byte[]> record : records) {
            size = Math.max(size, inspect(record, unknown));
        }
        int needed = size;
        int known = largest;
        if (unknown.isEmpty() && needed <= known) {
            return true;
        }
        errand.start(() -> {
            admission.admitSchemas(topic, unknown);
            return new Pass(unknown, needed <= known ? known : admission.makeRoom(topic, needed));
        });
        return false;
    }

    private void accept(Pass pass) {
        if (passed.size() > MOST_IDS) {
            forget();
        }
        passed.addAll(pass.ids());
        largest = pass.largest();
    }

    private void forget() {
        passed.clear();
        passedSinceNanos = System.nanoTime();
    }

    /** Returns the most that the record takes on the target. */
    private int inspect(ConsumerRecord<byte[], byte[]> record, Set<SchemaId> unknown) {
        SchemaIds.find(record.key(), record.value(), record.headers(), id -> {
            if (!passed.contains(id)) {
                unknown.add(id);
            }
        });
        int size = RECORD_OVERHEAD + lengthOf(record.key()) + lengthOf(record.value());
        for (Header header : record.headers()) {
            size += HEADER_OVERHEAD + 3 * header.key().length() + lengthOf(header.value());
        }
        return size;
    }

    private static int lengthOf(byte @Nullable [] bytes) {
        return bytes == null ? 0 : bytes.length;
    }

    boolean isAsking() {
        return errand.isRunning();
    }

    Optional<String> trouble() {
        return errand.trouble();
    }
}
