package io.corvid.console.api;

import static java.util.Comparator.comparing;

import io.corvid.api.access.Operation;
import io.corvid.api.access.ResourceType;
import io.corvid.api.access.Ruling;
import io.corvid.api.audit.Act;
import io.corvid.console.access.Right;
import io.corvid.console.web.Fields;
import io.corvid.console.web.Problem;
import io.corvid.credentials.event.EventType;
import io.corvid.transfer.cluster.Cluster;
import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;

/** Lists, creates and deletes ACLs, and says why a principal may or may not do something. */
record AclRoutes(Cluster cluster) {
    private static final Pattern ADDRESS = Pattern.compile("\\d{1,3}(\\.\\d{1,3}){3}|[\\p{XDigit}]*:[\\p{XDigit}:.]+");

    private enum Effect {
        ALLOW,
        DENY
    }

    /** In Kafka's words. */
    private record Row(
            String principal,
            String effect,
            String operation,
            String type,
            String resource,
            boolean prefix,
            String host) {
        static Row of(AclBinding acl) {
            return new Row(
                    acl.entry().principal(),
                    acl.entry().permissionType().name(),
                    acl.entry().operation().name(),
                    acl.pattern().resourceType().name(),
                    acl.pattern().name(),
                    acl.pattern().patternType() == PatternType.PREFIXED,
                    acl.entry().host());
        }

        Act as(EventType event) {
            return event.on(resource)
                    .with(
                            "acl",
                            new TreeMap<>(Map.of(
                                    "permission",
                                    effect,
                                    "principal",
                                    principal,
                                    "host",
                                    host,
                                    "operation",
                                    operation,
                                    "resourceType",
                                    type,
                                    "patternType",
                                    prefix ? "PREFIXED" : "LITERAL")));
        }
    }

    void addTo(Router router) {
        router.cluster("GET acls", Right.INSPECT, this::list);
        router.cluster("POST acl", Right.ADMINISTER, call -> change(call, true));
        router.cluster("DELETE acl", Right.ADMINISTER, call -> change(call, false));
        router.cluster("GET explain", Right.INSPECT, AclRoutes::explain);
    }

    private Object list(Call call) throws IOException {
        call.caller().requireOnCluster(Operation.DESCRIBE);
        Predicate<String> wanted = call.search();
        return call.page(matching(AclBindingFilter.ANY).stream()
                .map(Row::of)
                .filter(row -> wanted.test(row.principal()) || wanted.test(row.resource()))
                .sorted(comparing(Row::principal)
                        .thenComparing(Row::type)
                        .thenComparing(Row::resource)
                        .thenComparing(Row::operation))
                .toList());
    }

    private Collection<AclBinding> matching(AclBindingFilter filter) throws IOException {
        return cluster.ask("list ACLs", admin -> admin.describeAcls(filter).values());
    }

    private Object change(Call call, boolean creates) {
        AclBinding acl = aclIn(call.body());
        Act act = Row.of(acl).as(creates ? EventType.ACL_CREATE : EventType.ACL_DELETE);
        call.caller().requireOnCluster(act, Operation.ALTER);
        if (!creates) {
            call.requireConfirmation(acl.pattern().name());
        } else if (acl.pattern().patternType() == PatternType.PREFIXED
                && acl.pattern().name().endsWith("*")) {
            throw Problem.malformed(
                    "In a prefix, a star would stand for itself. Leave it out, or give * as an exact name.");
        }
        call.caller().audited(act, () -> {
            if (creates) {
                cluster.ask(
                        "create the ACL",
                        admin -> admin.createAcls(List.of(acl)).all());
            } else if (cluster.ask(
                            "delete the ACL",
                            admin -> admin.deleteAcls(List.of(acl.toFilter())).all())
                    .isEmpty()) {
                throw Problem.missing("There is no such ACL. It may have been deleted.");
            }
        });
        Arrival.await(() -> matching(acl.toFilter()).isEmpty() != creates);
        return Map.of();
    }

    private static AclBinding aclIn(Fields body) {
        ResourceType type = typeOf(body.text("type"));
        String typed = type.equals(ResourceType.CLUSTER) ? ResourceType.CLUSTER_NAME : body.text("resource");
        String host = body.optionalText("host")
                .map(String::strip)
                .filter(given -> !given.isEmpty())
                .orElse("*");
        AclOperation operation = AclOperation.fromString(body.text("operation"));
        if (typed.isEmpty()
                || type.followsTopics()
                || operation == AclOperation.UNKNOWN
                || operation == AclOperation.ANY) {
            throw Problem.malformed(
                    "An ACL needs one of Kafka's operations, and the name of one of its resources. * is all of a "
                            + "type.");
        }
        return new AclBinding(
                new ResourcePattern(
                        org.apache.kafka.common.resource.ResourceType.fromString(type.name()),
                        typed,
                        body.flag("prefix") ? PatternType.PREFIXED : PatternType.LITERAL),
                new AccessControlEntry(
                        principalOf(body.text("principal")),
                        host,
                        operation,
                        AclPermissionType.fromString(
                                body.choice("effect", Effect.class).name())));
    }

    private static ResourceType typeOf(String typed) {
        return ResourceType.parse(typed)
                .orElseThrow(
                        () -> Problem.malformed("The type of resource must be one of " + ResourceType.known() + "."));
    }

    private static String principalOf(String typed) {
        if (typed.isBlank()) {
            throw Problem.malformed("Name the principal, as in User:alice.");
        }
        return typed.contains(":") ? typed : "User:" + typed;
    }

    private static Object explain(Call call) throws IOException {
        call.caller().requireOnCluster(Operation.DESCRIBE);
        Operation operation = Operation.parse(call.parameter("operation"))
                .orElseThrow(() -> Problem.malformed("The operation must be one of " + Operation.known() + "."));
        ResourceType type = typeOf(call.parameter("type"));
        String resource = type.equals(ResourceType.CLUSTER) ? ResourceType.CLUSTER_NAME : call.optional("resource");
        String principal = principalOf(call.optional("principal"));
        if (resource.isEmpty()) {
            throw Problem.malformed("Name the resource.");
        }
        Ruling ruling = call.caller()
                .rulings(principal, addressOf(call.optional("from")), operation, type, List.of(resource))
                .get(0);
        return Map.of(
                "principal",
                principal,
                "allowed",
                ruling.allows(),
                "authorizer",
                ruling.authorizer(),
                "rule",
                ruling.decision().rule());
    }

    /** A name would have the node ask a server of the user's choosing. */
    private static InetAddress addressOf(String typed) {
        Problem wrong = Problem.malformed("Write the address as 10.0.0.7 or 2001:db8::7.");
        if (typed.isEmpty()) {
            return InetAddress.getLoopbackAddress();
        }
        if (!ADDRESS.matcher(typed).matches()) {
            throw wrong;
        }
        try {
            // In brackets, Java reads it as an address or not at all.
            return InetAddress.getByName(typed.contains(":") ? "[" + typed + "]" : "[::ffff:" + typed + "]");
        } catch (UnknownHostException e) {
            throw wrong;
        }
    }
}
