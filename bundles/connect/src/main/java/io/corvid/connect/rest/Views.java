package io.corvid.connect.rest;

import static io.corvid.api.access.Operation.DESCRIBE;
import static io.corvid.api.access.Operation.DESCRIBE_CONFIGS;

import io.corvid.connect.secret.ClearPasswords;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.kafka.connect.runtime.rest.entities.ConnectorInfo;
import org.apache.kafka.connect.runtime.rest.entities.ErrorMessage;
import org.apache.kafka.connect.runtime.rest.entities.TaskInfo;

/** What a caller gets to see of Kafka's answers: no password, and no connector that is closed to them. */
record Views(Rights rights, ClearPasswords passwords, Function<String, Map<String, String>> settingsOf) {
    @SuppressWarnings("unchecked") // The one map that this route answers with.
    Object of(Route route, Caller caller, Object answer) {
        if (answer instanceof ErrorMessage error) {
            return error.message() == null
                    ? error
                    : new ErrorMessage(error.errorCode(), passwords.takenOutOf(error.message(), Map.of()));
        }
        if (route == Route.LIST) {
            return answer instanceof Map<?, ?> expanded
                    ? expansions(caller, expanded)
                    : rights.among(caller, DESCRIBE, names((Collection<?>) answer));
        }
        return route == Route.SETTINGS && answer instanceof Map<?, ?> settings
                ? passwords.hiddenIn((Map<String, String>) settings)
                : withoutPasswords(answer);
    }

    /** From each connector's name to its status and its settings. */
    private Map<String, Object> expansions(Caller caller, Map<?, ?> expanded) {
        List<String> names = names(expanded.keySet());
        Set<String> readable = Set.copyOf(rights.among(caller, DESCRIBE_CONFIGS, names));
        Map<String, Object> visible = new TreeMap<>();
        for (String name : rights.among(caller, DESCRIBE, names)) {
            if (expanded.get(name) instanceof Map<?, ?> parts) {
                Map<Object, Object> shown = new HashMap<>(parts);
                shown.keySet().removeIf(part -> !part.equals("status") && !readable.contains(name));
                shown.replaceAll((part, content) -> withoutPasswords(content));
                visible.put(name, shown);
            }
        }
        return visible;
    }

    private Object withoutPasswords(Object answer) {
        if (answer instanceof ConnectorInfo connector) {
            return new ConnectorInfo(
                    connector.name(), passwords.hiddenIn(connector.config()), connector.tasks(), connector.type());
        }
        if (answer instanceof TaskInfo task && task.config() != null) {
            return new TaskInfo(
                    task.id(),
                    passwords.hiddenIn(task.config(), settingsOf.apply(task.id().connector())));
        }
        return answer instanceof List<?> several
                ? several.stream().map(this::withoutPasswords).toList()
                : answer;
    }

    private static List<String> names(Collection<?> connectors) {
        return connectors.stream().map(String::valueOf).sorted().toList();
    }
}
