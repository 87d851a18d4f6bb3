package io.corvid.itests.chaos;

import io.corvid.itests.support.Clients;
import java.time.Duration;
import java.util.List;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** A producer that notes each send in the history. */
final class Writer implements AutoCloseable {
    final Producer<String, byte[]> producer;

    private final History history;
    private final Send.Kind kind;
    private final byte[] value;

    Writer(Clients clients, History history, Send.Kind kind, byte[] value) {
        this.history = history;
        this.kind = kind;
        this.value = value;
        producer = new KafkaProducer<>(
                clients.with("acks", "all").settings(), new StringSerializer(), new ByteArraySerializer());
    }

    /** A step that sends one record to each of the partitions. */
    Crew.Member steadily(List<TopicPartition> partitions) {
        return new Crew.Member() {
            @Override
            public void step() {
                partitions.forEach(partition -> send(partition, null));
            }

            @Override
            public void close() {
                Writer.this.close();
            }
        };
    }

    Send send(TopicPartition partition, Transaction transaction) {
        return transmit(history.send(kind, partition, transaction));
    }

    Send transmit(Send send) {
        producer.send(
                new ProducerRecord<>(
                        send.partition.topic(), send.partition.partition(), Long.toString(send.number), value),
                (stored, failure) -> {
                    if (failure == null) {
                        history.acknowledge(send, stored.offset());
                    } else {
                        send.fail(failure);
                    }
                });
        return send;
    }

    @Override
    public void close() {
        producer.close(Duration.ofSeconds(30));
    }
}
