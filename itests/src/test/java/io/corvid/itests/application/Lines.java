package io.corvid.itests.application;

import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;

/**
 * An application that knows only Kafka's client, and the serializers that its settings name. It sends a text, and
 * prints what it reads back. Its arguments are {@code SETTINGS TOPIC TEXT}.
 */
public final class Lines {
    private Lines() {}

    public static void main(String[] arguments) throws Exception {
        Properties settings = new Properties();
        try (Reader in = Files.newBufferedReader(Path.of(arguments[0]))) {
            settings.load(in);
        }
        TopicPartition partition = new TopicPartition(arguments[1], 0);
        try (Producer<String, String> producer = new KafkaProducer<>(settings);
                Consumer<String, String> consumer = new KafkaConsumer<>(settings)) {
            long offset = producer.send(new ProducerRecord<>(partition.topic(), arguments[2]))
                    .get()
                    .offset();
            consumer.assign(List.of(partition));
            consumer.seek(partition, offset);
            consumer.poll(Duration.ofMinutes(1)).forEach(record -> System.out.println(record.value()));
        }
    }
}
