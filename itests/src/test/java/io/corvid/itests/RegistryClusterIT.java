package io.corvid.itests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.corvid.itests.support.Cluster;
import io.corvid.itests.support.Network;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.RegistrationLoad;
import io.corvid.itests.support.RegistrationLoad.Acknowledged;
import io.corvid.itests.support.Registry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Any node takes writes, and no id is given out twice, whichever node is killed or paused. */
@Tag("slow")
class RegistryClusterIT {
    @Test
    void aWriterThatWasPausedCannotGiveOutAnIdAgain() {
        try (Node broker = new Node().set("corvid.features", "broker,registry");
                Node alone = registryFor(broker)) {
            Registry successor = Registry.on(broker);
            Registry paused = Registry.on(alone);
            broker.launch();
            alone.launch();
            broker.awaitReady();
            alone.awaitReady();
            int first = paused.register("first", "\"string\"");

            alone.process().pause();
            int second = successor.register("second", "\"int\"");
            // Sent ahead, so that the node is likely to find it as it wakes, before it has caught up.
            CompletableFuture<Integer> waiting =
                    CompletableFuture.supplyAsync(() -> paused.register("third", "\"long\""));
            assertThat(schemaOf(successor, second)).isEqualTo("\"int\"");
            alone.process().resume();
            List<Integer> ids = List.of(first, second, waiting.join());

            Runnable resolveEverywhere = () -> Stream.of(successor, paused)
                    .forEach(registry -> assertThat(ids.stream().map(id -> schemaOf(registry, id)))
                            .containsExactly("\"string\"", "\"int\"", "\"long\""));
            resolveEverywhere.run();
            alone.process().kill();
            alone.start();
            resolveEverywhere.run();
        }
    }

    @Test
    void threeNodesAgreeAfterOneIsKilledAndOnePausedUnderLoad() {
        try (Cluster cluster = new Cluster(Network.NETTY)) {
            cluster.nodes().forEach(node -> node.set("corvid.features", "broker,registry"));
            List<Registry> registries =
                    cluster.nodes().stream().map(Registry::on).toList();
            cluster.start();

            List<Acknowledged> acknowledged = registerThroughFailures(cluster, registries);
            JsonNode versions = agreedVersions(registries, acknowledged);

            cluster.nodes().forEach(node -> node.process().kill());
            cluster.nodes().forEach(Node::launch);
            cluster.nodes().forEach(Node::awaitReady);
            assertThat(agreedVersions(registries, acknowledged)).isEqualTo(versions);
            int highest = versions.valueStream()
                    .mapToInt(version -> version.get("id").asInt())
                    .max()
                    .orElseThrow();
            Poll.eventually()
                    .untilAsserted(() -> assertThat(registries.get(0).register("later", "\"int\""))
                            .isGreaterThan(highest));
        }
    }

    private static List<Acknowledged> registerThroughFailures(Cluster cluster, List<Registry> registries) {
        try (RegistrationLoad load = new RegistrationLoad(registries)) {
            load.awaitProgress(registries);

            int killed = leaderOfSchemas(cluster);
            cluster.node(killed).process().kill();
            load.awaitProgress(without(killed, registries));
            // With two of three gone there would be no quorum.
            cluster.node(killed).start();
            cluster.awaitInSync("_schemas");

            int paused = leaderOfSchemas(cluster);
            cluster.node(paused).process().pause();
            load.awaitProgress(without(paused, registries));
            cluster.node(paused).process().resume();
            load.awaitProgress(registries);
            return load.finish();
        }
    }

    /** What all nodes list. It has one id for each schema, no gap in a subject, and all that was acknowledged. */
    private static JsonNode agreedVersions(List<Registry> registries, List<Acknowledged> acknowledged) {
        Poll.eventually()
                .untilAsserted(() -> assertThat(registries.stream()
                                .map(RegistryClusterIT::versionsIn)
                                .distinct())
                        .hasSize(1));
        JsonNode versions = versionsIn(registries.get(0));
        Map<Integer, String> schemas = new HashMap<>();
        Map<String, List<Integer>> idsBySubject = new HashMap<>();
        for (JsonNode version : versions) {
            int id = version.get("id").asInt();
            String schema = version.get("schema").asText();
            assertThat(schemas.computeIfAbsent(id, unused -> schema))
                    .as("id %d", id)
                    .isEqualTo(schema);
            List<Integer> ids =
                    idsBySubject.computeIfAbsent(version.get("subject").asText(), unused -> new ArrayList<>());
            assertThat(ids).doesNotContain(id);
            ids.add(id);
            assertThat(version.get("version").asInt()).isEqualTo(ids.size());
        }
        assertThat(schemas.values()).doesNotHaveDuplicates();
        assertThat(acknowledged).isNotEmpty().allSatisfy(each -> {
            assertThat(idsBySubject.get(each.subject())).contains(each.id());
            registries.forEach(
                    registry -> assertThat(schemaOf(registry, each.id())).isEqualTo(each.schema()));
        });
        return versions;
    }

    private static JsonNode versionsIn(Registry registry) {
        ArrayNode all = JsonNodeFactory.instance.arrayNode();
        JsonNode page;
        do {
            page = registry.get("/schemas?offset=" + all.size()).ok();
            page.forEach(all::add);
        } while (!page.isEmpty());
        return all;
    }

    private static Node registryFor(Node broker) {
        return new Node()
                .set("corvid.features", "registry")
                .set("corvid.client.bootstrap.servers", broker.properties().address("PLAINTEXT"));
    }

    private static int leaderOfSchemas(Cluster cluster) {
        return cluster.partitions("_schemas").get(0).leader().id();
    }

    private static List<Registry> without(int node, List<Registry> registries) {
        return registries.stream()
                .filter(registry -> registry != registries.get(node - 1))
                .toList();
    }

    private static String schemaOf(Registry registry, int id) {
        return registry.get("/schemas/ids/" + id).ok().get("schema").asText();
    }
}
