package io.corvid.itests.support;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;

/** A node's audit events, in a form that a test can spell out. */
public record AuditTrail(Node node) {
    /** The resource's events, each as its type, its outcome and the values at these places in its data. */
    public List<String> story(String resource, String... places) {
        return node.events("--resource", resource).stream()
                .map(event -> Stream.concat(
                                Stream.of("/type", "/data/outcome"),
                                Stream.of(places).map(place -> "/data/" + place))
                        .map(event::at)
                        .filter(value -> !value.isMissingNode() && !value.isNull())
                        .map(value -> value.isTextual()
                                ? value.asText()
                                : value.toString().replace("\"", ""))
                        .collect(joining(" ")))
                .toList();
    }

    public void await(String resource, List<String> places, String... events) {
        Poll.eventually()
                .untilAsserted(() -> assertThat(story(resource, places.toArray(String[]::new)))
                        .containsExactly(events));
    }
}
