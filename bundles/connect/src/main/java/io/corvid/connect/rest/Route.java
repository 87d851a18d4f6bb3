package io.corvid.connect.rest;

import static io.corvid.api.access.Operation.ALTER;
import static io.corvid.api.access.Operation.ALTER_CONFIGS;
import static io.corvid.api.access.Operation.DESCRIBE;
import static io.corvid.api.access.Operation.DESCRIBE_CONFIGS;

import io.corvid.api.access.Operation;
import io.corvid.credentials.event.EventType;
import java.lang.reflect.Method;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.connect.runtime.rest.resources.RootResource;

/** What each method of Kafka's resources needs, and how it is audited. Jersey says which one a request is for. */
enum Route {
    HEALTH(Scope.ANYONE, DESCRIBE, EventType.CONNECT_REQUEST, "healthCheck"),
    ABOUT(
            Scope.CALLERS,
            DESCRIBE,
            EventType.CONNECT_REQUEST,
            "serverInfo",
            "listConnectorPlugins",
            "getConnectorConfigDef"),
    LIST(Scope.CALLERS, DESCRIBE, EventType.CONNECT_REQUEST, "listConnectors"),
    STATUS(
            Scope.CONNECTOR,
            DESCRIBE,
            EventType.CONNECTOR_READ,
            "getConnectorStatus",
            "getTaskStatus",
            "getConnectorActiveTopics",
            "getOffsets"),
    SETTINGS(
            Scope.CONNECTOR,
            DESCRIBE_CONFIGS,
            EventType.CONNECTOR_READ,
            "getConnector",
            "getConnectorConfig",
            "getTaskConfigs"),
    VALIDATE(Scope.CONNECTOR, ALTER_CONFIGS, EventType.CONNECTOR_VALIDATE, "validateConfigs"),
    CREATE(Scope.CONNECTOR, Operation.CREATE, EventType.CONNECTOR_CREATE, "createConnector"),
    REPLACE(Scope.CONNECTOR, ALTER_CONFIGS, EventType.CONNECTOR_ALTER, "putConnectorConfig"),
    PATCH(Scope.CONNECTOR, ALTER_CONFIGS, EventType.CONNECTOR_ALTER, "patchConnectorConfig"),
    DELETE(Scope.CONNECTOR, Operation.DELETE, EventType.CONNECTOR_DELETE, "destroyConnector"),
    PAUSE(Scope.CONNECTOR, ALTER, EventType.CONNECTOR_PAUSE, "pauseConnector"),
    RESUME(Scope.CONNECTOR, ALTER, EventType.CONNECTOR_RESUME, "resumeConnector"),
    STOP(Scope.CONNECTOR, ALTER, EventType.CONNECTOR_STOP, "stopConnector"),
    RESTART(Scope.CONNECTOR, ALTER, EventType.CONNECTOR_RESTART, "restartConnector", "restartTask"),
    ALTER_OFFSETS(Scope.CONNECTOR, ALTER, EventType.CONNECTOR_OFFSETS_ALTER, "alterConnectorOffsets"),
    RESET_OFFSETS(Scope.CONNECTOR, ALTER, EventType.CONNECTOR_OFFSETS_RESET, "resetConnectorOffsets"),
    RESET_TOPICS(Scope.CONNECTOR, ALTER, EventType.CONNECTOR_TOPICS_RESET, "resetConnectorActiveTopics"),
    LOGGERS(Scope.CLUSTER, DESCRIBE_CONFIGS, EventType.LOGGER_READ, "listLoggers", "getLogger"),
    SET_LOGGER(Scope.CLUSTER, ALTER_CONFIGS, EventType.LOGGER_ALTER, "setLevel"),
    BETWEEN_WORKERS(Scope.WORKERS, ALTER, EventType.CONNECTOR_TASKS_ALTER, "putTaskConfigs", "fenceZombies"),
    UNKNOWN(Scope.NOBODY, ALTER, EventType.CONNECT_REQUEST);

    /** Who may use a route, or on what they need its operation. */
    enum Scope {
        ANYONE,
        CALLERS,
        CONNECTOR,
        CLUSTER,
        WORKERS,
        NOBODY
    }

    final Scope scope;
    final EventType event;

    @SuppressWarnings("ImmutableEnumChecker") // It is a record of a string.
    final Operation operation;

    @SuppressWarnings("ImmutableEnumChecker") // It is unmodifiable.
    private final List<String> methods;

    Route(Scope scope, Operation operation, EventType event, String... methods) {
        this.scope = scope;
        this.operation = operation;
        this.event = event;
        this.methods = List.of(methods);
    }

    static Route of(Method method) {
        boolean kafkas = method.getDeclaringClass().getPackage().equals(RootResource.class.getPackage());
        return Stream.of(values())
                .filter(route -> kafkas && route.methods.contains(method.getName()))
                .findFirst()
                .orElse(UNKNOWN);
    }

    boolean changes() {
        return (scope == Scope.CONNECTOR || scope == Scope.CLUSTER)
                && this != VALIDATE
                && !operation.equals(DESCRIBE)
                && !operation.equals(DESCRIBE_CONFIGS);
    }

    /** Whether the body says which connector it is, or what is changed. */
    boolean hasBody() {
        return List.of(VALIDATE, CREATE, REPLACE, PATCH, ALTER_OFFSETS, SET_LOGGER)
                .contains(this);
    }
}
