package io.corvid.audit.search;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class MergeTest {
    /** Each event is its own time, and a page has two. */
    private static CompletableFuture<Page> page(List<Integer> times, long after) {
        int end = (int) Math.min(after + 2, times.size());
        List<Page.Found> events = times.subList((int) after, end).stream()
                .map(time -> new Page.Found(time, time.toString()))
                .toList();
        return CompletableFuture.completedFuture(new Page(events, end, end == times.size(), 0));
    }

    @Property(seed = "4", tries = 200)
    void everyNodesEventsComeOnceAndInOrder(@ForAll @Size(max = 5) List<@Size(max = 9) List<Integer>> nodes) {
        List<Integer> merged = new ArrayList<>();

        Map<Integer, String> troubles = new Merge(
                        (node, after) -> page(nodes.get(node).stream().sorted().toList(), after))
                .run(
                        IntStream.range(0, nodes.size()).boxed().collect(toSet()),
                        event -> merged.add(Integer.valueOf(event)));

        assertThat(troubles).isEmpty();
        assertThat(merged)
                .isEqualTo(nodes.stream().flatMap(List::stream).sorted().toList());
    }

    @Test
    void aNodeThatFailsHalfWayIsNamedAndTheOthersGoOn() {
        List<String> merged = new ArrayList<>();

        Map<Integer, String> troubles = new Merge((node, after) -> node == 2 && after > 0
                        ? CompletableFuture.failedFuture(new IOException("it is gone"))
                        : page(List.of(node, 10 + node, 20 + node), after))
                .run(Set.of(1, 2), merged::add);

        assertThat(merged).containsExactly("1", "2", "11", "12", "21");
        assertThat(troubles).isEqualTo(Map.of(2, "did not reply: it is gone"));
    }
}
