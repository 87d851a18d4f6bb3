package io.corvid.broker.engine.secret;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.message.FetchResponseData;
import org.apache.kafka.common.message.FetchResponseData.FetchableTopicResponse;
import org.apache.kafka.common.message.FetchResponseData.PartitionData;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.apache.kafka.common.requests.FetchResponse;
import org.junit.jupiter.api.Test;

class PasswordHashesTest {
    private static FetchableTopicResponse withRecords(String topic) {
        return new FetchableTopicResponse()
                .setTopic(topic)
                .setPartitions(List.of(new PartitionData()
                        .setRecords(MemoryRecords.withRecords(Compression.NONE, new SimpleRecord(new byte[1])))));
    }

    @Test
    void whoeverOnlyClaimsToBeAFollowerGetsEveryTopicButThatOne() {
        FetchResponse response = FetchResponse.of(
                new FetchResponseData().setResponses(List.of(withRecords("orders"), withRecords("__corvid_users"))));

        PasswordHashes.withhold(response, topic -> null);

        assertThat(response.data().responses())
                .extracting(
                        topic -> FetchResponse.recordsSize(topic.partitions().get(0)) > 0)
                .containsExactly(true, false);
        assertThat(response.errorCounts()).containsEntry(Errors.TOPIC_AUTHORIZATION_FAILED, 1);
    }
}
