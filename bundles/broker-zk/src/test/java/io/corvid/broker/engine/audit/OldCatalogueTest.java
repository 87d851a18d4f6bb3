package io.corvid.broker.engine.audit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.common.protocol.ApiKeys;
import org.junit.jupiter.api.Test;

class OldCatalogueTest {
    @Test
    void everyRequestOfThisReleaseIsAuditedOrExemptForAReason() {
        assertThat(Stream.concat(
                                Stream.of(Catalogue.CHANGING.keySet(), Catalogue.SUMMARISED),
                                Catalogue.EXEMPT.values().stream())
                        .flatMap(Set::stream))
                .containsExactlyInAnyOrder(ApiKeys.values());
    }
}
