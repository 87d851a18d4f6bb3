package io.corvid.itests.application;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.DecoderFactory;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;

/**
 * An application that writes or reads one record on each topic, with the serializers that its settings name.
 *
 * <p>Its arguments are {@code SETTINGS SCHEMAS write|read TOPIC...}. A topic's name has its kind: avro, json or bytes,
 * and header if the id travels there.
 */
public final class Records {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Properties settings = new Properties();
    private final Path schemas;

    private Records(Path settingsFile, Path schemas) throws IOException {
        try (Reader in = Files.newBufferedReader(settingsFile)) {
            settings.load(in);
        }
        this.schemas = schemas;
    }

    public static void main(String[] arguments) throws Exception {
        Records records = new Records(Path.of(arguments[0]), Path.of(arguments[1]));
        List<String> topics = List.of(arguments).subList(3, arguments.length);
        if (arguments[2].equals("read")) {
            System.out.writeBytes(JSON.writeValueAsBytes(records.read(topics)));
            System.out.flush();
            return;
        }
        for (String topic : topics) {
            records.write(topic);
        }
    }

    private void write(String topic) throws Exception {
        Properties own = (Properties) settings.clone();
        Object order = text("order.json").getBytes(UTF_8);
        if (topic.contains("header")) {
            own.put("value.schema.id.serializer", "io.confluent.kafka.serializers.schema.id.HeaderSchemaIdSerializer");
        }
        if (topic.contains("json")) {
            own.put("value.json.schema", text("order.schema.json"));
            order = JSON.readTree(text("order.json"));
        } else if (topic.contains("avro")) {
            own.put("value.schema.references", "shop.Address=address:1");
            Schema.Parser parser = new Schema.Parser();
            parser.parse(text("address.avsc"));
            Schema schema = parser.parse(text("order.avsc"));
            order = new GenericDatumReader<>(schema)
                    .read(null, DecoderFactory.get().jsonDecoder(schema, text("order.json")));
        }
        try (Producer<Object, Object> producer = new KafkaProducer<>(own)) {
            producer.send(new ProducerRecord<>(topic, order)).get();
        }
    }

    private JsonNode read(List<String> topics) throws IOException {
        ObjectNode orders = JSON.createObjectNode();
        try (KafkaConsumer<Object, Object> consumer = new KafkaConsumer<>(settings)) {
            consumer.assign(
                    topics.stream().map(topic -> new TopicPartition(topic, 0)).toList());
            consumer.seekToBeginning(List.of());
            while (orders.size() < topics.size()) {
                for (ConsumerRecord<Object, Object> record : consumer.poll(Duration.ofSeconds(1))) {
                    Object order = record.value();
                    orders.set(
                            record.topic(),
                            order instanceof byte[] bytes ? JSON.readTree(bytes) : JSON.readTree(order.toString()));
                }
            }
        }
        return orders;
    }

    private String text(String file) throws IOException {
        return Files.readString(schemas.resolve(file));
    }
}
