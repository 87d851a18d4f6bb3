package io.corvid.itests;

import static io.corvid.itests.support.ConsoleNode.CLIENTS;
import static io.corvid.itests.support.ConsoleNode.NODE;
import static io.corvid.itests.support.ConsoleNode.REGISTRY;
import static io.corvid.itests.support.ConsoleNode.ROOT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.corvid.itests.support.AuditTrail;
import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Console;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Raw;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reading and writing messages through the console's API. */
class ConsoleMessagesIT {
    private static JsonNode browse(String topic, Map<String, ?> search) {
        return ROOT.call("POST messages?name=" + topic, search).ok();
    }

    private static List<String> values(JsonNode found) {
        return Console.column(found.get("messages"), "/value/text");
    }

    /** Record i is in partition i % 3, and has the time 1000 * (i + 1) after an hour ago. */
    private static String spread(int count, long start) {
        String topic = CLIENTS.topic(3, 1, Map.of());
        Raw.send(
                CLIENTS,
                IntStream.range(0, count)
                        .mapToObj(i -> new ProducerRecord<>(
                                topic, i % 3, start + 1000L * i, null, ("m" + i).getBytes(UTF_8))));
        return topic;
    }

    @ParameterizedTest
    @ValueSource(strings = {"oldest", "newest"})
    void pagesGiveEachMessageOnceInTheOrderOfTime(String order) {
        String topic = spread(130, System.currentTimeMillis() - 3_600_000);
        List<String> seen = new ArrayList<>();

        JsonNode page = browse(topic, Map.of("order", order));
        seen.addAll(values(page));
        while (page.get("more").asBoolean()) {
            page = browse(topic, Map.of("order", order, "cursor", page.get("cursor")));
            seen.addAll(values(page));
        }

        assertThat(seen)
                .isEqualTo(IntStream.range(0, 130)
                        .mapToObj(i -> "m" + (order.equals("oldest") ? i : 129 - i))
                        .toList());
    }

    @Test
    void aSearchStartsAtAnOffsetOrATimeAndFollowsFromTheEnds() {
        long start = System.currentTimeMillis() - 3_600_000;
        String topic = spread(12, start);

        assertThat(values(browse(topic, Map.of("order", "oldest", "partition", 1, "offset", " 2 "))))
                .containsExactly("m7", "m10");
        assertThat(values(browse(topic, Map.of("order", "oldest", "time", start + 9500))))
                .containsExactly("m10", "m11");
        assertThat(values(browse(topic, Map.of("order", "newest", "time", start + 1000))))
                .containsExactly("m1", "m0");
        assertThat(values(browse(topic, Map.of("order", "oldest", "offset", Long.MAX_VALUE))))
                .isEmpty();
        ROOT.call("POST messages?name=" + topic, Map.of("order", "oldest", "partition", 3))
                .assertRefused(400, "from 0 to 2");

        JsonNode ends = browse(topic, Map.of("order", "newest")).get("ends");
        CLIENTS.sendInTransactions(topic, List.of("aborted", "later"));
        Poll.eventually()
                .untilAsserted(() -> assertThat(values(browse(topic, Map.of("order", "newest", "after", ends))))
                        .containsExactly("later"));
    }

    @Test
    void aFilterIsPlainTextAndEachReadingIsAuditedWithoutIt() {
        String topic = CLIENTS.topic();
        List<String> odd = List.of(".*", "${jndi:ldap://127.0.0.1:1/a}", "record.value.exec()", "ÜBER");
        CLIENTS.send(
                topic,
                Stream.concat(Clients.numbered(3000, 5).stream(), odd.stream()).toList());
        CLIENTS.send(topic, Clients.numbered(3000, 5));

        for (String filter : odd) {
            assertThat(values(browse(topic, Map.of("order", "newest", "filter", filter.toLowerCase(Locale.ROOT)))))
                    .containsExactly(filter);
        }
        ROOT.call("GET message/bytes?partition=0&offset=7&name=" + topic);

        List<String> readings = new AuditTrail(NODE)
                .story(topic, "principal", "messages", "filtered").stream()
                        .filter(line -> line.startsWith("messages."))
                        .toList();
        assertThat(readings)
                .hasSize(5)
                .contains("messages.read success User:root [0:3001] true", "messages.read success User:root [0:7]");
        assertThat(NODE.events("--resource", topic).toString()).doesNotContain("jndi");
    }

    @Test
    void longNumbersKeepTheirDigitsAndALargeMessageIsShortenedAndCanBeDownloaded() {
        String topic = CLIENTS.topic();
        String numbers =
                "{\"id\":9223372036854775807,\"big\":123456789012345678901234567890,\"price\":0.10,\"e\":1E+2}";
        String large = "{\"text\":\"" + "x".repeat(4 << 20) + "needle\"}";
        CLIENTS.with("max.request.size", 5 << 20).send(topic, List.of(numbers, large));

        Console.Answer page = ROOT.call("POST messages?name=" + topic, Map.of("order", "oldest"));
        assertThat(values(page.ok())).hasSize(2).startsWith(numbers);
        assertThat(page.ok().at("/messages/1/value/shortened").asBoolean()).isTrue();
        assertThat(page.ok().at("/messages/1/value/size").asInt()).isEqualTo(large.length());
        assertThat(page.body().length()).isLessThan(3000);
        assertThat(values(browse(topic, Map.of("order", "oldest", "filter", "needle"))))
                .hasSize(1);
        assertThat(ROOT.call("GET message/bytes?partition=0&offset=1&name=" + topic)
                        .body()
                        .equals(large))
                .isTrue();
    }

    @Test
    void anOffsetAboveTwoToTheThirtyFirstIsFound() throws IOException {
        String topic = CLIENTS.topic();
        Files.createFile(NODE.data().resolve("kafka/" + topic + "-0/00000000005000000000.log"));
        NODE.cli("bundle", "restart", "broker").assertSucceeded();
        CLIENTS.send(topic, List.of("first", "second"));

        assertThat(values(browse(topic, Map.of("order", "oldest", "offset", "5000000001"))))
                .containsExactly("second");
        assertThat(values(browse(topic, Map.of("order", "newest")))).containsExactly("second", "first");
        assertThat(ROOT.get("message?partition=0&offset=5000000000&name=" + topic)
                        .at("/value/text")
                        .asText())
                .isEqualTo("first");
    }

    @Test
    void whatIsProducedUnderASchemaPassesThePolicyAndReadsBack() {
        String topic = CLIENTS.topic();
        REGISTRY.register(
                "Money",
                "{\"type\":\"record\",\"name\":\"Money\",\"fields\":[{\"name\":\"cents\",\"type\":\"long\"}]}");
        REGISTRY.offer(
                        topic + "-value",
                        Map.of(
                                "schema",
                                "{\"type\":\"record\",\"name\":\"Fee\","
                                        + "\"fields\":[{\"name\":\"due\",\"type\":[\"null\",\"Money\"]}]}",
                                "references",
                                List.of(Map.of("name", "Money", "subject", "Money", "version", 1))))
                .ok();
        ROOT.call("POST topic/policy?name=" + topic, Map.of("policies", " schema "))
                .ok();
        String fee = "{\"due\":{\"cents\":9007199254740993}}";
        BiFunction<String, String, Console.Answer> send = (encoding, value) ->
                ROOT.call("POST message?name=" + topic, Map.of("valueEncoding", encoding, "value", value));

        send.apply("text", fee).assertRefused(400, "schema");
        send.apply("schema", "{\"due\":{\"cents\":\"1\"}}").assertRefused(400, "$.due.cents must be of the type long");
        send.apply("base64", "not base 64!").assertRefused(400, "base 64");
        send.apply("schema", fee).ok();

        JsonNode found = browse(topic, Map.of("order", "newest", "filter", "740993"));
        assertThat(values(found)).containsExactly(fee);
        assertThat(found.at("/messages/0/value/format").asText()).isEqualTo("avro");
        assertThat(new AuditTrail(NODE).story(topic, "principal"))
                .contains(
                        "policy.set success User:root",
                        "messages.produce failure User:root",
                        "messages.produce success User:root");
    }

    @Test
    void neitherReadingNorProducingMakesATopic() {
        ROOT.call("POST message?name=unmade", Map.of("value", "x", "valueEncoding", "text"))
                .assertRefused(404, "no topic unmade");
        ROOT.call("POST messages?name=unmade", Map.of("order", "newest")).assertRefused(404);
        ROOT.call("POST messages?name=unmade", "[1").assertRefused(400, "JSON object");

        assertThat(CLIENTS.topics()).doesNotContain("unmade");
    }
}
