package io.corvid.console.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.corvid.api.access.Operation;
import io.corvid.api.audit.Act;
import io.corvid.console.access.Right;
import io.corvid.console.cluster.Kafka;
import io.corvid.console.cluster.Neighbours;
import io.corvid.console.cluster.Partitions;
import io.corvid.console.cluster.RestApi;
import io.corvid.console.messages.Encoding;
import io.corvid.console.messages.Schemas;
import io.corvid.console.web.Fields;
import io.corvid.credentials.event.EventType;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.jspecify.annotations.Nullable;

/** Writes one message. A topic's record policies judge it as they do any producer's. */
record ProduceRoutes(Kafka kafka, Neighbours neighbours) {
    void addTo(Router router) {
        router.named("POST message", Right.PRODUCE, this::produce);
        router.named("POST message/copy", Right.PRODUCE, this::copy);
    }

    /** Returns how many partitions the topic has. */
    private int requireWriting(Call call) throws IOException {
        TopicChanges.allowed(call, EventType.MESSAGES_PRODUCE, Operation.WRITE, kafka.cluster());
        return Partitions.describe(call.name(), kafka.cluster()).partitions().size();
    }

    private Object produce(Call call) throws IOException {
        int partitions = requireWriting(call);
        Fields body = call.body();
        List<Header> headers = body.objects("headers").stream()
                .<Header>map(header -> new RecordHeader(
                        header.text("name"), header.text("value").getBytes(UTF_8)))
                .toList();
        return send(
                call,
                EventType.MESSAGES_PRODUCE.on(call.name()),
                new ProducerRecord<>(
                        call.name(),
                        body.optionalNumber("partition", 0, partitions - 1L)
                                .map(Long::intValue)
                                .orElse(null),
                        bytesOf(call, "key"),
                        bytesOf(call, "value"),
                        headers));
    }

    private byte @Nullable [] bytesOf(Call call, String part) throws IOException {
        Optional<String> typed = call.body().optionalText(part);
        Schemas schemas = new Schemas(new RestApi(neighbours, SchemaRoutes.REGISTRY, call.caller()), call.name());
        return typed.isEmpty()
                ? null
                : call.body()
                        .choice(part + "Encoding", Encoding.class)
                        .encode(typed.get(), part.equals("key"), schemas);
    }

    /** Whoever may read the target would else read the source by way of it. */
    private Object copy(Call call) throws IOException {
        Fields body = call.body();
        String source = body.text("topic");
        call.caller().require(Right.READ_MESSAGES, source);
        requireWriting(call);
        ConsumerRecord<byte[], byte[]> original =
                MessageRoutes.readOne(kafka, call.caller(), source, body.text("partition"), body.text("offset"));
        return send(
                call,
                EventType.MESSAGES_PRODUCE
                        .on(call.name())
                        .with("copyOf", source + ":" + original.partition() + ":" + original.offset()),
                new ProducerRecord<>(call.name(), null, original.key(), original.value(), original.headers()));
    }

    private Object send(Call call, Act act, ProducerRecord<byte[], byte[]> record) {
        Map<String, Object> place = new TreeMap<>();
        call.caller().audited(List.of(act), intended -> {
            RecordMetadata stored = kafka.send(record);
            place.putAll(Map.of("partition", stored.partition(), "offset", stored.offset()));
            return List.of(intended.get(0).with("messages", List.of(stored.partition() + ":" + stored.offset())));
        });
        return place;
    }
}
