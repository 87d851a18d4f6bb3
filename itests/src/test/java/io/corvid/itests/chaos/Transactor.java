package io.corvid.itests.chaos;

import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Payloads;
import io.corvid.itests.support.User;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.AuthorizationException;

/** Runs one transaction after another, and aborts one in five. After an error it starts a new producer. */
final class Transactor implements Crew.Member {
    private static final List<TopicPartition> PARTITIONS = Testbed.partitions(Testbed.TRANSACTIONS);

    private final Supplier<Writer> writers;
    private final History history;
    private final Random dice;
    private Writer writer;

    Transactor(Testbed testbed, History history, Random dice) {
        this.history = history;
        this.dice = dice;
        Clients clients =
                testbed.as(User.ALICE).with("transactional.id", "chaos").with("max.block.ms", 20_000);
        writers = () -> new Writer(clients, history, Send.Kind.HONEST, testbed.framed(Payloads.VALID));
    }

    @Override
    public void step() {
        try {
            if (writer == null) {
                writer = writers.get();
                writer.producer.initTransactions();
            }
            transact(writer.producer);
        } catch (KafkaException failure) {
            if (failure instanceof AuthorizationException || failure.getCause() instanceof AuthorizationException) {
                history.anomalies.add(new Anomaly(Anomaly.Kind.WRONGLY_REFUSED, "a transaction: " + failure));
            }
            writer.producer.close(Duration.ZERO);
            writer = null;
        }
    }

    private void transact(Producer<String, byte[]> producer) {
        Transaction transaction = new Transaction(history.nextNumber());
        producer.beginTransaction();
        dice.ints(dice.nextInt(1, 5), 0, PARTITIONS.size())
                .forEach(index -> writer.send(PARTITIONS.get(index), transaction));
        if (dice.nextInt(5) == 0) {
            // Else the records would not have left the client.
            producer.flush();
            producer.abortTransaction();
        } else {
            transaction.commit(producer::commitTransaction);
        }
    }

    @Override
    public void close() {
        if (writer != null) {
            writer.close();
        }
    }
}
