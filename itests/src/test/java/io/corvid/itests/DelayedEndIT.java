package io.corvid.itests;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Network;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.SharedNodes;
import io.corvid.itests.support.Unchecked;
import io.corvid.itests.support.Wire;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.TransactionDescription;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.message.EndTxnRequestData;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.EndTxnRequest;
import org.apache.kafka.common.requests.EndTxnResponse;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** With transaction version 2, a commit or abort that arrives during the producer's next transaction does nothing. */
class DelayedEndIT {
    private final Node node = SharedNodes.standard(Network.NETTY);
    private final Clients clients = node.clients();

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theLaterTransactionIsUntouched(boolean commit) {
        String topic = clients.topic(2, 1, Map.of());
        try (Producer<String, String> producer =
                        clients.with("transactional.id", topic).producer();
                Wire late = Wire.to(node, "PLAINTEXT")) {
            producer.initTransactions();
            producer.beginTransaction();
            send(producer, topic, 0, "first");
            EndTxnRequest copy = endOfPresentTransaction(topic, commit);
            end(producer, commit);

            producer.beginTransaction();
            send(producer, topic, 0, "second, before");
            assertThat(late.<EndTxnResponse>call(copy).error()).isEqualTo(Errors.PRODUCER_FENCED);
            send(producer, topic, 1, "second, after");
            end(producer, !commit);

            producer.beginTransaction();
            send(producer, topic, 0, "third");
            producer.commitTransaction();
        }

        List<String> expected =
                commit ? List.of("first", "third") : List.of("second, before", "second, after", "third");
        Poll.eventually()
                .untilAsserted(() -> assertThat(clients.with("isolation.level", "read_committed")
                                .values(topic))
                        .containsExactlyInAnyOrderElementsOf(expected));
    }

    private static void send(Producer<String, String> producer, String topic, int partition, String value) {
        Unchecked.get(producer.send(new ProducerRecord<>(topic, partition, null, value))::get);
    }

    private static void end(Producer<String, String> producer, boolean commit) {
        if (commit) {
            producer.commitTransaction();
        } else {
            producer.abortTransaction();
        }
    }

    /** The request that the producer itself is about to send. */
    private EndTxnRequest endOfPresentTransaction(String id, boolean commit) {
        TransactionDescription open =
                clients.admin(admin -> admin.describeTransactions(List.of(id)).description(id));
        return new EndTxnRequest.Builder(
                        new EndTxnRequestData()
                                .setTransactionalId(id)
                                .setProducerId(open.producerId())
                                .setProducerEpoch((short) open.producerEpoch())
                                .setCommitted(commit),
                        true)
                .build();
    }
}
