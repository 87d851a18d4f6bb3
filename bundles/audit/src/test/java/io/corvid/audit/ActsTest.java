package io.corvid.audit;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.corvid.api.audit.Act;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ActsTest {
    @Test
    void hugeValuesHideNoOtherChange() {
        Map<String, String> changes = new TreeMap<>(Map.of("unclean.leader.election.enable", "true"));
        IntStream.range(0, 999).forEach(i -> changes.put(i + "\0".repeat(3000), "\0".repeat(3000)));

        Act act = Ledger.ofRequest("1", Act.of("config.alter", "orders").with("changes", changes));

        assertThat(act.data()).containsEntry("truncated", true);
        assertThat(act.data().get("changes").toString()).contains("unclean.leader.election.enable=true");
    }

    @Test
    void onlyTheLargestDetailGoes() {
        Act act = Act.of("topic.create", "orders")
                .with("replicas", Collections.nCopies(1000, 1))
                .with("partitions", 1000);

        assertThat(Acts.within(2000, 400, act))
                .isEqualTo(act.with("replicas", null).with("truncated", true));
    }

    @Property(seed = "1", tries = 200)
    void theJsonOfAnyActFitsItsLimit(@ForAll String text, @ForAll List<String> list) throws IOException {
        Act act = Acts.within(
                2500,
                400,
                Act.of("t", text.repeat(50)).by(text.repeat(50), "::1").with("list", list));

        assertThat(new ObjectMapper().writeValueAsBytes(List.of(act.subject(), act.data())))
                .hasSizeLessThan(2100);
    }
}
