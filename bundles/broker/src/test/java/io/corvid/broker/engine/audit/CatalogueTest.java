package io.corvid.broker.engine.audit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.common.protocol.ApiKeys;
import org.junit.jupiter.api.Test;

class CatalogueTest {
    /** When Kafka gains a request, someone must decide whether it changes anything. */
    @Test
    void everyRequestIsAuditedOrExemptForAReason() {
        List<ApiKeys> decided = new ArrayList<>(Catalogue.CHANGING.keySet());
        decided.addAll(Catalogue.SUMMARISED);
        Catalogue.EXEMPT.values().forEach(decided::addAll);

        assertThat(decided).containsExactlyInAnyOrder(ApiKeys.values());
    }

    @Test
    void whatABrokerForwardsIsAChangeUnlessItOnlyLooks() {
        assertThat(Stream.of(ApiKeys.values()).filter(api -> api.forwardable && !Catalogue.CHANGING.containsKey(api)))
                .containsExactlyInAnyOrder(
                        ApiKeys.DESCRIBE_QUORUM, ApiKeys.LIST_PARTITION_REASSIGNMENTS, ApiKeys.ALLOCATE_PRODUCER_IDS);
    }
}
