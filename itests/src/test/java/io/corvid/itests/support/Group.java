package io.corvid.itests.support;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/** A consumer group on one cluster. */
public record Group(Clients clients, String name) {
    public void commit(String topic, long offset) {
        Map<TopicPartition, OffsetAndMetadata> offsets =
                Map.of(new TopicPartition(topic, 0), new OffsetAndMetadata(offset));
        clients.admin(admin -> admin.alterConsumerGroupOffsets(name, offsets).all());
    }

    public Map<TopicPartition, OffsetAndMetadata> offsets() {
        return clients.admin(admin -> admin.listConsumerGroupOffsets(name).partitionsToOffsetAndMetadata());
    }

    public Consumer<String, String> member() {
        return clients.with("group.id", name)
                .with("enable.auto.commit", false)
                .with("isolation.level", "read_committed")
                .consumer();
    }

    /** Reads from its offsets to the ends that the topics have now, and commits. */
    public List<String> readOn(String... topics) {
        try (Consumer<String, String> consumer = member()) {
            List<TopicPartition> partitions = List.of(topics).stream()
                    .flatMap(topic -> consumer.partitionsFor(topic).stream())
                    .map(partition -> new TopicPartition(partition.topic(), partition.partition()))
                    .toList();
            consumer.assign(partitions);
            Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
            List<String> values = new ArrayList<>();
            Poll.eventually().pollInterval(Duration.ofMillis(1)).until(() -> {
                consumer.poll(Duration.ofMillis(100)).forEach(record -> values.add(record.value()));
                return partitions.stream().allMatch(partition -> consumer.position(partition) >= ends.get(partition));
            });
            consumer.commitSync();
            return values;
        }
    }
}
