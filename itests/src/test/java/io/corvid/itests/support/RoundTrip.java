package io.corvid.itests.support;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.common.utils.AppInfoParser;
import org.apache.kafka.common.utils.Utils;

/** A program for any version of the Java client. Its arguments are triples: a settings file, a codec and a topic. */
public final class RoundTrip {
    private static final List<String> VALUES =
            IntStream.range(0, 100).mapToObj(number -> number + "x".repeat(200)).toList();

    private RoundTrip() {}

    public static void main(String[] arguments) throws IOException {
        for (int i = 0; i < arguments.length; i += 3) {
            Properties settings = Utils.loadProps(arguments[i]);
            settings.put("compression.type", arguments[i + 1]);
            String topic = arguments[i + 2];
            try (Producer<String, String> producer =
                    new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
                VALUES.forEach(value -> producer.send(new ProducerRecord<>(topic, value)));
            }
            System.out.println(
                    AppInfoParser.getVersion() + " " + read(settings, topic).equals(VALUES));
        }
    }

    private static List<String> read(Properties settings, String topic) {
        settings.put("auto.offset.reset", "earliest");
        settings.put("fetch.max.wait.ms", "10");
        settings.put("group.id", topic);
        List<String> values = new ArrayList<>();
        try (Consumer<String, String> consumer =
                new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
            consumer.subscribe(List.of(topic));
            for (int polls = 0; polls < 300 && values.size() < VALUES.size(); polls++) {
                consumer.poll(Duration.ofMillis(100)).forEach(record -> values.add(record.value()));
            }
        }
        return values;
    }
}
