package io.corvid.console.api;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.corvid.api.access.Operation;
import io.corvid.api.access.ResourceType;
import io.corvid.api.audit.Act;
import io.corvid.api.http.HttpResponse;
import io.corvid.console.access.Caller;
import io.corvid.console.access.Right;
import io.corvid.console.cluster.Internal;
import io.corvid.console.cluster.Kafka;
import io.corvid.console.cluster.Neighbours;
import io.corvid.console.cluster.Partitions;
import io.corvid.console.cluster.Reader;
import io.corvid.console.cluster.RestApi;
import io.corvid.console.messages.Presenter;
import io.corvid.console.messages.Scan;
import io.corvid.console.messages.Schemas;
import io.corvid.console.web.Fields;
import io.corvid.console.web.Problem;
import io.corvid.credentials.event.EventType;
import io.corvid.transfer.cluster.Range;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.TopicPartitionInfo;

/** Reads messages. No answer that has any, or that a filter has drawn from any, leaves before it is audited. */
record MessageRoutes(Kafka kafka, Neighbours neighbours) {
    private static final Duration SEARCH_LIMIT = Duration.ofSeconds(5);
    private static final int MOST_MESSAGES = 200;
    private static final int USUAL_MESSAGES = 50;
    private static final int LONGEST_FILTER = 1000;

    private enum Order {
        NEWEST,
        OLDEST
    }

    /**
     * @param ends of each partition. Sent back as {@code after}, they give what has come since
     * @param offline the partitions that were left out, having no leader
     * @param undecoded whether a schema could not be looked up, so that a filter may have missed what it encodes
     */
    private record Found(
            @JsonUnwrapped Scan.Page page, Map<Integer, Long> ends, List<Integer> offline, boolean undecoded) {}

    void addTo(Router router) {
        router.named("POST messages", Right.READ_MESSAGES, this::browse);
        router.named(
                "GET message",
                Right.READ_MESSAGES,
                call -> Presenter.ofOneMessage(schemasOf(call)).show(read(call)));
        router.named("GET message/bytes", Right.READ_MESSAGES, this::download);
    }

    /** An internal topic would show what other rights guard, such as the audit's events. */
    static void requireReading(Caller caller, String topic) {
        Act act = EventType.MESSAGES_READ.on(topic);
        if (Internal.isSecret(topic)) {
            throw caller.refusal(act, "The console shows this topic's messages to nobody.");
        }
        if (Internal.isTopic(topic)) {
            caller.requireEverywhere(Right.ADMINISTER);
        }
        caller.require(act, Operation.READ, ResourceType.TOPIC, topic);
    }

    private Schemas schemasOf(Call call) {
        return new Schemas(new RestApi(neighbours, SchemaRoutes.REGISTRY, call.caller()), call.name());
    }

    private Object browse(Call call) throws IOException {
        requireReading(call.caller(), call.name());
        Fields body = call.body();
        String filter = body.optionalText("filter").orElse("");
        if (filter.length() > LONGEST_FILTER) {
            throw Problem.malformed("A filter has up to " + LONGEST_FILTER + " characters.");
        }
        boolean backward = body.choice("order", Order.class) == Order.NEWEST;
        int limit = body.optionalNumber("limit", 1, MOST_MESSAGES)
                .map(Long::intValue)
                .orElse(USUAL_MESSAGES);
        List<TopicPartitionInfo> chosen = chosen(Partitions.describe(call.name(), kafka.cluster()), body);
        Schemas schemas = schemasOf(call);
        Found found = kafka.readers().use(reader -> {
            Map<TopicPartition, Range> held = reader.ranges(chosen.stream()
                    .filter(Partitions::hasLeader)
                    .map(each -> new TopicPartition(call.name(), each.partition()))
                    .toList());
            Scan scan = new Scan(
                    reader, Presenter.containing(filter, schemas), Presenter.ofRows(schemas)::show, backward, limit);
            return new Found(
                    scan.of(narrowed(held, body, backward, reader), System.nanoTime() + SEARCH_LIMIT.toNanos()),
                    held.entrySet().stream()
                            .collect(toMap(
                                    each -> each.getKey().partition(),
                                    each -> each.getValue().end())),
                    chosen.stream()
                            .filter(each -> !Partitions.hasLeader(each))
                            .map(TopicPartitionInfo::partition)
                            .toList(),
                    schemas.hasGivenUp());
        });
        if (found.page().scanned() > 0) {
            List<String> places = found.page().messages().stream()
                    .map(each -> each.partition() + ":" + each.offset())
                    .toList();
            // The filter may be the very secret that was sought.
            audit(
                    call.caller(),
                    EventType.MESSAGES_READ
                            .on(call.name())
                            .with("messages", places)
                            .with("filtered", !filter.isEmpty()));
        }
        return found;
    }

    private static List<TopicPartitionInfo> chosen(TopicDescription topic, Fields body) {
        return body.optionalNumber("partition", 0, topic.partitions().size() - 1L)
                .map(number -> List.of(topic.partitions().get(number.intValue())))
                .orElse(topic.partitions());
    }

    /** The part of each partition that is still to be searched. A given offset or time is itself included. */
    private static Map<TopicPartition, Range> narrowed(
            Map<TopicPartition, Range> held, Fields body, boolean backward, Reader reader) {
        int step = backward ? 1 : 0;
        Optional<Long> offset = body.optionalNumber("offset", 0, Long.MAX_VALUE)
                .map(given -> Math.min(given, Long.MAX_VALUE - 1) + step);
        Map<TopicPartition, Long> atTime = body.optionalNumber("time", 0, Long.MAX_VALUE - 1)
                .map(millis -> reader.offsetsAt(millis + step, held))
                .orElse(Map.of());
        Fields cursor = new Fields(body.json().path("cursor"));
        Fields after = new Fields(body.json().path("after"));
        Map<TopicPartition, Range> ranges = new HashMap<>();
        held.forEach((partition, range) -> {
            String number = Integer.toString(partition.partition());
            long start = Math.min(
                    range.end(),
                    Math.max(
                            range.start(),
                            after.optionalNumber(number, 0, Long.MAX_VALUE).orElse(0L)));
            long from = cursor.optionalNumber(number, 0, Long.MAX_VALUE)
                    .or(() -> offset)
                    .or(() -> Optional.ofNullable(atTime.get(partition)))
                    .map(wanted -> Math.min(range.end(), Math.max(start, wanted)))
                    .orElse(backward ? range.end() : start);
            ranges.put(partition, backward ? new Range(start, from) : new Range(from, range.end()));
        });
        return ranges;
    }

    private ConsumerRecord<byte[], byte[]> read(Call call) throws IOException {
        return readOne(kafka, call.caller(), call.name(), call.parameter("partition"), call.parameter("offset"));
    }

    /** The caller's role must have been checked. */
    static ConsumerRecord<byte[], byte[]> readOne(Kafka kafka, Caller caller, String topic, String number, String place)
            throws IOException {
        requireReading(caller, topic);
        int count = Partitions.describe(topic, kafka.cluster()).partitions().size();
        TopicPartition partition = new TopicPartition(topic, (int) Fields.number("partition", number, 0, count - 1L));
        long offset = Fields.number("offset", place, 0, Long.MAX_VALUE);
        List<ConsumerRecord<byte[], byte[]>> found = new ArrayList<>();
        boolean searched = kafka.readers().use(reader -> {
            Range held = requireNonNull(reader.ranges(List.of(partition)).get(partition));
            long deadline = System.nanoTime() + 3 * SEARCH_LIMIT.toNanos();
            return offset < held.start()
                    || offset >= held.end()
                    || reader.read(Map.of(partition, new Range(offset, offset + 1)), found::add, deadline)
                                    .getOrDefault(partition, offset)
                            > offset;
        });
        if (!searched) {
            throw Problem.unavailable("The partition's leader has not sent that message in time. Try again.");
        }
        if (found.isEmpty()) {
            throw Problem.missing(
                    "There is no committed message at that offset. Retention or compaction may have taken it.");
        }
        audit(
                caller,
                EventType.MESSAGES_READ.on(topic).with("messages", List.of(partition.partition() + ":" + offset)));
        return found.get(0);
    }

    private Object download(Call call) throws IOException {
        ConsumerRecord<byte[], byte[]> record = read(call);
        byte[] bytes = call.optional("part").equals("key") ? record.key() : record.value();
        return HttpResponse.of(200, "application/octet-stream", requireNonNullElse(bytes, new byte[0]))
                .withHeader("content-disposition", "attachment");
    }

    private static void audit(Caller caller, Act reading) {
        caller.audited(List.of(reading), intended -> intended);
    }
}
