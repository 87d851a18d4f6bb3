package io.corvid.connect.rest;

import static io.corvid.api.access.Operation.ALTER;
import static io.corvid.api.access.Operation.ALTER_CONFIGS;
import static io.corvid.api.access.Operation.DESCRIBE;
import static io.corvid.api.access.Operation.DESCRIBE_CONFIGS;

import io.corvid.api.access.Operation;
import java.lang.reflect.Method;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.connect.runtime.rest.resources.RootResource;

/** What each method of Kafka's resources needs, and how it is audited. Jersey says which one a request is for. */
enum Route {
    HEALTH(Scope.ANYONE, DESCRIBE, "connect.request", "healthCheck"),
    ABOUT(Scope.CALLERS, DESCRIBE, "connect.request", "serverInfo", "listConnectorPlugins", "getConnectorConfigDef"),
    LIST(Scope.CALLERS, DESCRIBE, "connect.request", "listConnectors"),
    STATUS(
            Scope.CONNECTOR,
            DESCRIBE,
            "connector.read",
            "getConnectorStatus",
            "getTaskStatus",
            "getConnectorActiveTopics",
            "getOffsets"),
    SETTINGS(
            Scope.CONNECTOR,
            DESCRIBE_CONFIGS,
            "connector.read",
            "getConnector",
            "getConnectorConfig",
            "getTaskConfigs"),
    VALIDATE(Scope.CONNECTOR, ALTER_CONFIGS, "connector.validate", "validateConfigs"),
    CREATE(Scope.CONNECTOR, Operation.CREATE, "connector.create", "createConnector"),
    REPLACE(Scope.CONNECTOR, ALTER_CONFIGS, "connector.alter", "putConnectorConfig"),
    PATCH(Scope.CONNECTOR, ALTER_CONFIGS, "connector.alter", "patchConnectorConfig"),
    DELETE(Scope.CONNECTOR, Operation.DELETE, "connector.delete", "destroyConnector"),
    PAUSE(Scope.CONNECTOR, ALTER, "connector.pause", "pauseConnector"),
    RESUME(Scope.CONNECTOR, ALTER, "connector.resume", "resumeConnector"),
    STOP(Scope.CONNECTOR, ALTER, "connector.stop", "stopConnector"),
    RESTART(Scope.CONNECTOR, ALTER, "connector.restart", "restartConnector", "restartTask"),
    ALTER_OFFSETS(Scope.CONNECTOR, ALTER, "connector.offsets.alter", "alterConnectorOffsets"),
    RESET_OFFSETS(Scope.CONNECTOR, ALTER, "connector.offsets.reset", "resetConnectorOffsets"),
    RESET_TOPICS(Scope.CONNECTOR, ALTER, "connector.topics.reset", "resetConnectorActiveTopics"),
    LOGGERS(Scope.CLUSTER, DESCRIBE_CONFIGS, "logger.read", "listLoggers", "getLogger"),
    SET_LOGGER(Scope.CLUSTER, ALTER_CONFIGS, "logger.alter", "setLevel"),
    BETWEEN_WORKERS(Scope.WORKERS, ALTER, "connector.tasks.alter", "putTaskConfigs", "fenceZombies"),
    UNKNOWN(Scope.NOBODY, ALTER, "connect.request");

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
    final String event;

    @SuppressWarnings("ImmutableEnumChecker") // It is a record of a string.
    final Operation operation;

    @SuppressWarnings("ImmutableEnumChecker") // It is unmodifiable.
    private final List<String> methods;

    Route(Scope scope, Operation operation, String event, String... methods) {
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
