package io.corvid.itests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Registry;
import io.corvid.itests.support.Unchecked;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Bad and oversized input to a registry with a small heap. Each test has a context of its own. */
class RegistryLimitsIT {
    private static Node node;
    private static Registry root;

    private final Registry registry = new Registry(root.url() + "/contexts/." + Clients.uniqueName());

    @BeforeAll
    static void start() {
        node = new Node()
                .set("corvid.features", "broker,registry")
                // By default it takes half of this heap, and one large schema would keep the collector busy.
                .set("log.cleaner.dedupe.buffer.size", 4 << 20)
                .withEnvironment("KAFKA_HEAP_OPTS", "-Xmx256M");
        root = Registry.on(node);
        node.start();
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    private static Map<String, String> schema(String text) {
        return Map.of("schema", text);
    }

    @Test
    void clientsThatKeepTheirConnectionsLeaveRoomForMore() throws IOException {
        List<Socket> kept = new ArrayList<>();
        try {
            while (kept.size() < 400) {
                Socket socket = new Socket("127.0.0.1", URI.create(root.url()).getPort());
                kept.add(socket);
                socket.getOutputStream().write("GET / HTTP/1.1\r\nHost: h\r\n\r\n".getBytes(UTF_8));
                assertThat(socket.getInputStream().readNBytes(12))
                        .asString(UTF_8)
                        .isEqualTo("HTTP/1.1 200");
            }
        } finally {
            kept.forEach(socket -> Unchecked.run(socket::close));
        }
    }

    @Test
    void badInputIsRefusedWithItsCause() {
        registry.offer("s", schema("{\"type\":\"nope\"}")).assertRefused(42201, "Invalid schema", "nope");
        registry.offer("s", Map.of()).assertRefused(42201, "empty");
        registry.offer("s", Map.of("schema", Map.of("type", "string"))).assertRefused(42201, "must be a string");
        registry.offer("s", Map.of("schema", "syntax = \"proto3\";", "schemaType", "PROTOBUF"))
                .assertRefused(42201, "PROTOBUF", "AVRO and JSON");
        registry.offer("s", Map.of("schema", "\"int\"", "references", List.of(Map.of())))
                .assertRefused(42201, "{name, subject, version}");
        registry.offer("s", schema("{\"type\":\"array\",\"items\":".repeat(20_000)))
                .assertRefused(42201);
        registry.offer(
                        "s",
                        schema("{\"type\":\"fixed\",\"name\":\"F\",\"size\":1,\"doc\":\"" + "x".repeat(1_010_000)
                                + "\"}"))
                .assertRefused(42209, "1000000");
        registry.offer("a\nb", schema("\"int\"")).assertRefused(42208);
        registry.post("/subjects/a%FFb/versions", schema("\"int\"")).assertRefused(42208);
        registry.offer("語".repeat(1001), schema("\"int\"")).assertRefused(42208);
        registry.offer("s", schema("x".repeat(1 << 20))).assertRefused(413, "1 MB");
        registry.offer("__GLOBAL", schema("\"int\"")).assertRefused(42208);
        registry.put("/config", Map.of("compatibility", "SIDEWAYS"))
                .assertRefused(42203, "Invalid compatibility level", "FULL_TRANSITIVE");
        registry.put("/config", Map.of("normalize", List.of())).assertRefused(422, "normalize");
        registry.put("/mode", Map.of("mode", "OFF")).assertRefused(42204, "Invalid mode");
        assertThat(registry.get("/subjects?deleted=true").ok()).isEmpty();
    }

    @Test
    @Tag("slow")
    void largeSchemasDoNotFillASmallHeap() {
        registry.put("/config/s", Map.of("compatibility", "NONE")).ok();
        String properties =
                IntStream.range(0, 45_000).mapToObj(i -> "\"" + i + "\":{}").collect(joining(","));
        for (int i = 0; i < 20; i++) {
            registry.registerJson("s", "{\"title\":\"" + i + "\",\"properties\":{" + properties + "}}");
        }

        registry.get("/schemas").assertRefused(422, "limit");
        assertThat(registry.get("/schemas?limit=2").ok()).hasSize(2);
        assertThat(node.log("server.log")).doesNotContain("OutOfMemoryError");
    }
}
