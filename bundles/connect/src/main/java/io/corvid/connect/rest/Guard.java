package io.corvid.connect.rest;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.corvid.api.access.Permissions;
import io.corvid.api.audit.Act;
import io.corvid.api.audit.AuditLog;
import io.corvid.api.audit.Outcome;
import io.corvid.connect.secret.ClearPasswords;
import io.corvid.credentials.Causes;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerRequestFilter;
import jakarta.ws.rs.container.ContainerResponseContext;
import jakarta.ws.rs.container.ContainerResponseFilter;
import jakarta.ws.rs.container.DynamicFeature;
import jakarta.ws.rs.container.ResourceInfo;
import jakarta.ws.rs.core.FeatureContext;
import jakarta.ws.rs.core.Response.Status;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import org.apache.kafka.connect.runtime.rest.errors.ConnectRestException;
import org.apache.kafka.connect.storage.ConfigBackingStore;

/** Puts a check of rights and the audit around every method that Jersey can call. */
public final class Guard implements DynamicFeature {
    private static final String BEGUN = Begun.class.getName();

    /** A change that the journal knows to be under way. */
    private record Begun(AuditLog.Entry entry, Act act) {}

    private final ConfigBackingStore configs;
    private final Rights rights;
    private final Views views;
    private final AuditLog audit;

    public Guard(ConfigBackingStore configs, Permissions permissions, AuditLog audit, ClearPasswords passwords) {
        this.configs = configs;
        this.audit = audit;
        rights = new Rights(permissions);
        views = new Views(
                rights, passwords, name -> requireNonNullElse(configs.snapshot().rawConnectorConfig(name), Map.of()));
    }

    @Override
    public void configure(ResourceInfo resource, FeatureContext context) {
        Route route = Route.of(resource.getResourceMethod());
        if (route.scope != Route.Scope.ANYONE) {
            context.register(new Check(route), 1);
        }
    }

    /** Stands before one method. */
    public final class Check implements ContainerRequestFilter, ContainerResponseFilter {
        private final Route route;

        Check(Route route) {
            this.route = route;
        }

        @Override
        public void filter(ContainerRequestContext request) throws IOException {
            Caller caller = Exchange.current().orElseThrow().caller();
            Attempt attempt = attempt(route, request);
            Optional<Rights.Denial> denial = rights.denial(caller, attempt.route(), attempt.subject());
            if (denial.isPresent()) {
                throw refuse(caller, attempt, denial.get());
            }
            if (route.changes()) {
                request.setProperty(BEGUN, begin(caller.sign(attempt.act())));
            }
        }

        @Override
        public void filter(ContainerRequestContext request, ContainerResponseContext response) {
            Exchange exchange = Exchange.current().orElseThrow();
            if (request.getProperty(BEGUN) instanceof Begun begun) {
                request.removeProperty(BEGUN);
                begun.entry()
                        .finish(exchange.isAuditedElsewhere() ? List.of() : List.of(ended(begun.act(), response)))
                        .join();
            }
            if (response.hasEntity()) {
                response.setEntity(views.of(route, exchange.caller(), response.getEntity()));
            }
        }
    }

    private Attempt attempt(Route route, ContainerRequestContext request) throws IOException {
        Map<String, String> parameters = new HashMap<>();
        for (String name : List.of("includeTasks", "onlyFailed", "scope")) {
            Optional.ofNullable(request.getUriInfo().getQueryParameters().getFirst(name))
                    .ifPresent(value -> parameters.put(name, value));
        }
        request.getUriInfo().getPathParameters().forEach((name, values) -> parameters.put(name, values.get(0)));
        JsonNode body = MissingNode.getInstance();
        if (route.hasBody()) {
            body = Bodies.read(route, request.getEntityStream());
            // Kafka gets what was understood here, so no odd spelling can mean one connector to us and another to it.
            request.setEntityStream(new ByteArrayInputStream(Bodies.bytesOf(body)));
        }
        boolean creates = route == Route.REPLACE && !configs.contains(parameters.get("connector"));
        return new Attempt(creates ? Route.CREATE : route, parameters, body);
    }

    private ConnectRestException refuse(Caller caller, Attempt attempt, Rights.Denial denial) {
        audit.summarise(caller.sign(attempt.bareAct())
                .with("authorizer", denial.ruling().authorizer())
                .with("rule", denial.ruling().decision().rule())
                .ended(Outcome.DENIED, Status.FORBIDDEN.name()));
        return new ConnectRestException(
                Status.FORBIDDEN, caller.principal() + " is denied: this " + denial.reason() + ".");
    }

    private Begun begin(Act act) {
        try {
            return new Begun(audit.begin(List.of(act)).join(), act);
        } catch (CompletionException e) {
            throw new ConnectRestException(
                    Status.SERVICE_UNAVAILABLE, "The change cannot be audited, and so is not made: " + Causes.of(e));
        }
    }

    /** After a time-out, or a leader that went away, the change may still be made. */
    private static Act ended(Act act, ContainerResponseContext response) {
        return switch (response.getStatusInfo().getFamily()) {
            case SUCCESSFUL -> act.ended(Outcome.SUCCESS, null);
            case SERVER_ERROR -> act.ended(Outcome.UNKNOWN, nameOf(response.getStatus()));
            default -> act.ended(Outcome.FAILURE, nameOf(response.getStatus()));
        };
    }

    private static String nameOf(int status) {
        return Optional.ofNullable(Status.fromStatusCode(status))
                .map(Status::name)
                .orElse(Integer.toString(status));
    }
}
