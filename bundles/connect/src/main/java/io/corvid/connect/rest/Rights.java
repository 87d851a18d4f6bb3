package io.corvid.connect.rest;

import static io.corvid.api.access.ResourceType.CLUSTER;
import static io.corvid.api.access.ResourceType.CLUSTER_NAME;
import static io.corvid.api.access.ResourceType.CONNECTOR;

import io.corvid.api.access.Connectors;
import io.corvid.api.access.Operation;
import io.corvid.api.access.Permissions;
import io.corvid.api.access.ResourceType;
import io.corvid.api.access.Ruling;
import io.corvid.credentials.node.Patience;
import jakarta.ws.rs.core.Response.Status;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.kafka.connect.runtime.rest.errors.ConnectRestException;

/** Asks the node's authorizers about a caller, and waits for one that is being replaced. */
record Rights(Permissions permissions) {

    /**
     * Why a request is refused.
     *
     * @param reason completes the sentence "This ..."
     */
    record Denial(String reason, Ruling ruling) {}

    Optional<Denial> denial(Caller caller, Route route, String subject) {
        if (caller.isWorker() != (route.scope == Route.Scope.WORKERS)) {
            return closed(caller.isWorker() ? "is not for workers" : "is for the group's workers");
        }
        return switch (route.scope) {
            case ANYONE, CALLERS, WORKERS -> Optional.empty();
            case NOBODY -> closed("route is not Kafka's own, and so is closed");
            case CLUSTER -> need(caller, route.operation, CLUSTER, CLUSTER_NAME, "the cluster");
            case CONNECTOR ->
                // Settings are validated for a new connector as well as for one that exists.
                route == Route.VALIDATE
                                && need(caller, Operation.CREATE, subject).isEmpty()
                        ? Optional.empty()
                        : need(caller, route.operation, subject);
        };
    }

    private static Optional<Denial> closed(String reason) {
        return Optional.of(new Denial(reason, Ruling.NOBODY_ALLOWS));
    }

    private Optional<Denial> need(Caller caller, Operation operation, String connector) {
        String words = "the connector '" + connector + "', which follows the ACLs of the topic '"
                + Connectors.topicOf(connector) + "'";
        return need(caller, operation, CONNECTOR, connector, words);
    }

    private Optional<Denial> need(Caller caller, Operation operation, ResourceType type, String name, String words) {
        Ruling ruling = rulings(caller, operation, type, List.of(name)).get(0);
        return ruling.allows()
                ? Optional.empty()
                : Optional.of(new Denial("needs " + operation + " on " + words, ruling));
    }

    /** Those of the connectors on which the caller may. */
    List<String> among(Caller caller, Operation operation, List<String> connectors) {
        List<Ruling> rulings = rulings(caller, operation, CONNECTOR, connectors);
        return IntStream.range(0, connectors.size())
                .filter(i -> rulings.get(i).allows())
                .mapToObj(connectors::get)
                .toList();
    }

    private List<Ruling> rulings(Caller caller, Operation operation, ResourceType type, List<String> names) {
        return Patience.decide(() -> permissions.decide(caller.principal(), caller.address(), operation, type, names))
                .orElseThrow(() -> new ConnectRestException(Status.SERVICE_UNAVAILABLE, Patience.IN_VAIN));
    }
}
