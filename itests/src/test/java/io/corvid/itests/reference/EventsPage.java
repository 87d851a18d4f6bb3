package io.corvid.itests.reference;

import static java.util.stream.Collectors.joining;

import io.corvid.credentials.event.EventType;
import io.corvid.itests.support.Archive;
import java.lang.reflect.Field;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.kafka.common.protocol.ApiKeys;

/** The types of audit events, and what the broker's catalogue says of each of Kafka's requests. */
final class EventsPage {
    private EventsPage() {}

    static String of(Archive archive) throws Exception {
        Page page = new Page("Audit events", "EventType and the broker's Catalogue").add("""
                Each `type` that Corvid records. [Audit](audit.md#events) has an event's fields and outcomes. Plugins
                may add types of their own.""");
        page.add("## One by one")
                .add("Each is an event for one resource. Those that ended before permission was given are summarised.")
                .table(List.of("`type`", "When"), types(EventType.Recorded.SINGLY));
        page.add("## Summarised")
                .add("Their repeats are [counted](audit.md#summaries).")
                .table(List.of("`type`", "When"), types(EventType.Recorded.SUMMARISED));
        page.add("## Kafka's requests").table(List.of("Audited", "Requests"), requests(archive));
        return page.toString();
    }

    private static List<List<String>> types(EventType.Recorded recorded) {
        return Stream.of(EventType.values())
                .filter(type -> type.recorded() == recorded)
                .map(type -> List.of(Page.code(type.label()), type.occasion()))
                .toList();
    }

    private static List<List<String>> requests(Archive archive) throws Exception {
        try (URLClassLoader broker = References.classesOf(List.of(archive.bundle("broker")))) {
            Class<?> catalogue = broker.loadClass("io.corvid.broker.engine.audit.Catalogue");
            Map<ApiKeys, ?> changing = constant(catalogue, "CHANGING");
            Map<String, Collection<ApiKeys>> exempt = constant(catalogue, "EXEMPT");
            List<List<String>> rows = new ArrayList<>();
            rows.add(List.of("One by one", names(changing.keySet())));
            rows.add(List.of("In summaries, where a type above applies", names(constant(catalogue, "SUMMARISED"))));
            new TreeMap<>(exempt).forEach((reason, requests) -> rows.add(List.of("No. " + reason, names(requests))));
            return rows;
        }
    }

    @SuppressWarnings("unchecked")
    private static <T> T constant(Class<?> owner, String name) throws ReflectiveOperationException {
        Field field = owner.getDeclaredField(name);
        field.setAccessible(true);
        return (T) field.get(null);
    }

    private static String names(Collection<ApiKeys> requests) {
        return requests.stream().map(request -> request.name).sorted().collect(joining(", "));
    }
}
