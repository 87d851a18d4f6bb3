package io.corvid.console.api;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingLong;

import com.fasterxml.jackson.databind.JsonNode;
import io.corvid.api.access.ResourceType;
import io.corvid.console.access.Caller;
import io.corvid.console.access.Right;
import io.corvid.console.cluster.Census;
import io.corvid.console.cluster.Commands;
import io.corvid.console.cluster.History;
import io.corvid.console.cluster.Internal;
import io.corvid.console.cluster.Observatory;
import io.corvid.console.web.Json;
import io.corvid.console.web.Problem;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The first page. Topics and groups count as far as the user may see them. */
record OverviewRoutes(Observatory observatory, Commands commands) {
    private static final int TOP = 6;

    private record Totals(int topics, int partitions, int groups, long bytes, long lag) {}

    /** What only those get who may describe the cluster. The charts are of all topics, so their role must be too. */
    private record Nodes(
            List<Census.Broker> brokers,
            Census.@Nullable Quorum quorum,
            @Nullable List<History.Point> history) {}

    private record Overview(
            long millis,
            List<Concern> concerns,
            Totals totals,
            @Nullable Nodes nodes,
            List<Census.Topic> busiest,
            List<GroupRoutes.Row> furthestBehind) {}

    void addTo(Router router) {
        router.listed("GET overview", Right.VIEW, this::overview);
    }

    private Object overview(Call call) throws IOException {
        Caller caller = call.caller();
        Census census = observatory.census();
        Set<String> seen = caller.visible(ResourceType.TOPIC, census.topics().keySet());
        List<Census.Topic> topics = census.topics().values().stream()
                .filter(topic -> seen.contains(topic.name()))
                .toList();
        List<Census.Topic> own = topics.stream()
                .filter(topic -> !Internal.isHousekeeping(topic.name()))
                .toList();
        List<GroupRoutes.Row> groups = GroupRoutes.rows(census, caller, seen)
                .filter(group -> !Internal.isGroup(group.name()))
                .toList();
        boolean withNodes = caller.maySeeCluster();
        List<Concern> concerns = new ArrayList<>();
        observatory
                .trouble()
                .ifPresent(why ->
                        concerns.add(new Concern(Concern.Severity.CRITICAL, why + " This page is out of date.", null)));
        concerns.addAll(Concern.about(census, topics, withNodes));
        List<String> failed = failedConnectors(call);
        concerns.addAll(Concern.aboutConnectors(failed));
        if (withNodes && caller.hasEverywhere(Right.INSPECT)) {
            // The worker's own line would say the same again.
            ofThisNode(caller).stream()
                    .filter(concern -> failed.isEmpty() || !"connectors".equals(concern.page()))
                    .forEach(concerns::add);
        }
        concerns.sort(comparing(Concern::severity));
        return new Overview(
                census.millis(),
                concerns,
                new Totals(
                        own.size(),
                        own.stream().mapToInt(Census.Topic::partitions).sum(),
                        groups.size(),
                        topics.stream().mapToLong(Census.Topic::bytes).sum(),
                        groups.stream().mapToLong(GroupRoutes.Row::lag).sum()),
                withNodes
                        ? new Nodes(
                                census.brokers(),
                                census.quorum(),
                                caller.hasEverywhere(Right.VIEW)
                                        ? observatory.history().points()
                                        : null)
                        : null,
                own.stream()
                        .sorted(Comparator.comparingDouble(Census.Topic::rate)
                                .thenComparingLong(Census.Topic::bytes)
                                .reversed())
                        .limit(TOP)
                        .toList(),
                groups.stream()
                        .filter(group -> group.lag() > 0)
                        .sorted(comparingLong(GroupRoutes.Row::lag).reversed())
                        .limit(TOP)
                        .toList());
    }

    /** None if the node has no worker, or one that does not answer, of which its health tells. */
    private List<String> failedConnectors(Call call) {
        try {
            return new ConnectorRoutes(commands.neighbours())
                    .rows(call)
                    .filter(ConnectorRoutes.Row::hasFailed)
                    .map(ConnectorRoutes.Row::name)
                    .toList();
        } catch (IOException | Problem e) {
            return List.of();
        }
    }

    private List<Concern> ofThisNode(Caller caller) throws IOException {
        JsonNode status = commands.report(caller, "status");
        Stream<Concern> problems = Json.items(status.path("problems"))
                .map(problem -> new Concern(Concern.Severity.CRITICAL, problem.asText(), "bundles"));
        Stream<Concern> checks = Json.items(status.path("checks"))
                .filter(check -> !check.path("state").asText().equals("ready"))
                .map(check -> new Concern(
                        check.path("state").asText().equals("failed")
                                ? Concern.Severity.CRITICAL
                                : Concern.Severity.WARNING,
                        check.path("bundle").asText().replace("io.corvid.", "") + ": "
                                + check.path("detail").asText(),
                        pageOf(check.path("bundle").asText())));
        return Stream.concat(problems, checks).toList();
    }

    private static String pageOf(String bundle) {
        return switch (bundle) {
            case "io.corvid.connect" -> "connectors";
            case "io.corvid.mirror" -> "mirrors";
            case "io.corvid.s3.archive" -> "archives";
            default -> "bundles";
        };
    }
}
