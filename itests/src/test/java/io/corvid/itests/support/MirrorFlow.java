package io.corvid.itests.support;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;

/** One flow, through the {@code corvid mirror} commands of a node that runs it. */
public record MirrorFlow(Node node, String source, String target) {
    public Result run(String command, String... options) {
        return node.cli("mirror", command, "--from", source, "--to", target, List.of(options));
    }

    public JsonNode status() {
        Result result = run("status", "--json");
        assertThat(result.out()).as(result.err()).isNotEmpty();
        return result.json().at("/flows/0");
    }

    /** Returns the status that passed. */
    public JsonNode await(Consumer<JsonNode> check) {
        JsonNode[] last = new JsonNode[1];
        // Each look starts a JVM.
        Poll.eventually().pollInterval(Duration.ofMillis(500)).untilAsserted(() -> {
            last[0] = status();
            check.accept(last[0]);
        });
        return last[0];
    }

    /** Until it is healthy, and the target has all that the source has. */
    public JsonNode awaitCaughtUp() {
        return await(status -> {
            assertThat(status.get("healthy").asBoolean()).as("%s", status).isTrue();
            assertThat(status.at("/source/lagRecords").asLong())
                    .as("%s", status)
                    .isZero();
        });
    }

    public void awaitDifference(String... parts) {
        await(status -> assertThat(differences(status))
                .anySatisfy(line -> assertThat(line).contains(parts)));
    }

    public JsonNode failover(String... options) {
        return node.cli("mirror", "failover", "--from", source, "--to", target, "--json", List.of(options))
                .assertSucceeded()
                .json();
    }

    public static List<String> differences(JsonNode report) {
        return texts(report.at("/findings/differences"));
    }

    public static List<String> losses(JsonNode report) {
        return texts(report.at("/findings/losses"));
    }

    public static List<String> texts(JsonNode array) {
        return array.valueStream().map(JsonNode::asText).toList();
    }

    /** The group's rows in a status, or its one row in the report of a failover. */
    public static List<JsonNode> rowsOf(JsonNode report, String group) {
        return report.get("groups")
                .valueStream()
                .filter(row -> row.get("group").asText().equals(group))
                .toList();
    }
}
