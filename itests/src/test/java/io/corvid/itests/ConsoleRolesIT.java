package io.corvid.itests;

import static io.corvid.itests.support.ConsoleNode.CLIENTS;
import static io.corvid.itests.support.ConsoleNode.NODE;
import static io.corvid.itests.support.ConsoleNode.REGISTRY;
import static io.corvid.itests.support.ConsoleNode.ROOT;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.corvid.itests.support.Archive;
import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Console;
import io.corvid.itests.support.Group;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.User;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What each role may do through the console's API, and what the cluster's authorizers still have to say. */
class ConsoleRolesIT {
    private static final Map<String, Console> BY_ROLE = new HashMap<>();
    private static Console limited;

    private record Route(String method, String path, String scope, String right) {
        Console.Answer askAs(Console caller, String name) {
            // It would end the session that the other routes need.
            Console asking =
                    (method + path).equals("DELETEsession") && caller.headers().containsKey("cookie")
                            ? ROOT.logIn(caller.get("session").get("user").asText())
                            : caller;
            return asking.call(method + " " + path + "?name=" + name, method.equals("GET") ? null : "{}");
        }
    }

    @BeforeAll
    static void logIn() {
        Console.ROLES.forEach(role -> BY_ROLE.put(role, ROOT.newUser("any-" + role, role)));
        limited = ROOT.newUser("limited", "administrator:absent-*");
    }

    /** From the manual's table, so that it cannot drift from the code. */
    private static Set<String> rolesWith(String right) throws IOException {
        List<String> cells = Files.readAllLines(Archive.shared().home().resolve("docs/console.md")).stream()
                .filter(line -> line.startsWith("| `" + right + "` |"))
                .flatMap(line -> Stream.of(line.split("\\|", -1)).skip(3))
                .toList();
        return IntStream.range(0, Console.ROLES.size())
                .filter(column -> !cells.get(column).isBlank())
                .mapToObj(Console.ROLES::get)
                .collect(toSet());
    }

    static Stream<Route> routes() {
        return Stream.of(new ObjectMapper().convertValue(ROOT.get("routes"), Route[].class));
    }

    static Stream<Route> guardedRoutes() {
        return routes().filter(route -> !route.scope().equals("open"));
    }

    @Test
    void onlyLoggingInIsOpenAndAViewerChangesNothingButTheirOwnLogin() {
        assertThat(routes().filter(route -> route.scope().equals("open")).map(Route::path))
                .containsOnly("login", "login/listener", "setup");
        assertThat(routes().filter(route ->
                                route.right().equals("view") && !route.method().equals("GET"))
                        .map(Route::path))
                .containsExactlyInAnyOrder("session", "password", "schema/check");
    }

    @ParameterizedTest
    @MethodSource("guardedRoutes")
    void eachRouteAdmitsJustTheRolesThatHaveItsRight(Route route) throws IOException {
        Set<String> admitted = rolesWith(route.right());

        route.askAs(Console.at(NODE), "absent-1").assertRefused(401);
        route.askAs(Console.at(NODE).with("COOKIE", ROOT.headers().get("cookie") + "x"), "absent-1")
                .assertRefused(401);
        BY_ROLE.forEach((role, caller) -> assertAdmits(admitted.contains(role), route.askAs(caller, "absent-1")));

        assertAdmits(!route.scope().equals("cluster"), route.askAs(limited, "absent-1"));
        if (route.scope().equals("named")) {
            assertAdmits(false, route.askAs(limited, "other"));
        }
    }

    /** An empty request for what does not exist is refused all the same, but for that. 501 is a feature's absence. */
    private static void assertAdmits(boolean admitted, Console.Answer answer) {
        if (admitted) {
            assertThat(answer.status()).as(answer.body()).isIn(200, 400, 404, 409, 501);
        } else {
            answer.assertRefused(403, "needs the role");
        }
    }

    @Test
    void seeingAllGroupsAndResettingSomeResetsNoOther() {
        Console user = ROOT.newUser("team-lead", "viewer", "operator:team-*");
        String topic = CLIENTS.topic();
        CLIENTS.send(topic, Clients.numbered(5, 1));
        Group own = new Group(CLIENTS, "team-a");
        Group foreign = new Group(CLIENTS, "payroll");
        Stream.of(own, foreign).forEach(group -> group.commit(topic, 4));
        Function<String, Object> toStart =
                group -> Map.of("confirm", group, "moves", List.of(Map.of("topic", topic, "partition", 0, "to", 0)));

        assertThat(user.get("group?name=payroll").at("/positions/0/lag").asInt())
                .isOne();
        user.call("POST group/reset?name=payroll", toStart.apply("payroll")).assertRefused(403, "for this name");
        user.call("POST group/reset?name=payroll&name=team-a", toStart.apply("payroll"))
                .assertRefused(403);
        user.call("POST group/reset?name=team-a", toStart.apply("payroll")).assertRefused(400, "confirm");
        user.call("POST group/reset?name=team-a", toStart.apply("team-a")).ok();

        assertThat(own.offsets().values()).extracting(OffsetAndMetadata::offset).containsExactly(0L);
        assertThat(foreign.offsets().values())
                .extracting(OffsetAndMetadata::offset)
                .containsExactly(4L);
        NODE.awaitEvent("access.denied", "User:team-lead", "payroll", "reset-offsets", "\"console\"");
    }

    @Test
    void listsAndTotalsHaveOnlyTheNamesOfALimitedRole() {
        Console user = ROOT.newUser("narrow", "developer:narrow-*", "auditor:narrow-*");
        Stream.of("narrow-1", "wide-1").forEach(name -> {
            CLIENTS.send(CLIENTS.create(name), List.of("one"));
            REGISTRY.register(name + "-value", "\"string\"");
            new Group(CLIENTS, "narrow-readers").commit(name, 0);
            new Group(CLIENTS, "wide-readers").commit(name, 0);
        });

        Poll.eventually()
                .untilAsserted(
                        () -> assertThat(user.get("overview").at("/totals/lag").asInt())
                                .isOne());
        for (String list : List.of(
                "overview",
                "topics?internal=true",
                "groups",
                "group?name=narrow-readers",
                "topic?name=narrow-1",
                "schemas")) {
            assertThat(user.get(list).toString())
                    .as(list)
                    .contains("narrow-")
                    .doesNotContain("wide-", "__consumer_offsets");
        }
        assertThat(Console.column(user.get("audit").get("events"), ""))
                .isNotEmpty()
                .allMatch(event -> event.contains("\"subject\":\"narrow-"));
    }

    @Test
    void copyingNeedsReadingOfTheSourceAndWritingToTheTarget() {
        Console user = ROOT.newUser("copier", "viewer", "developer:copy-*");
        Stream.of("copy-from", "copy-to", "copy-fenced", "not-theirs")
                .forEach(name -> CLIENTS.send(CLIENTS.create(name), List.of(name)));
        CLIENTS.grant(User.acl("User:copier", AclPermissionType.ALLOW, AclOperation.DESCRIBE, "copy-fenced"));
        BiFunction<String, String, Console.Answer> copy = (from, to) ->
                user.call("POST message/copy?name=" + to, Map.of("topic", from, "partition", 0, "offset", 0));

        Poll.eventually()
                .until(() -> user.call("GET message?name=copy-fenced&partition=0&offset=0")
                                .status()
                        == 403);
        copy.apply("not-theirs", "copy-to").assertRefused(403, "needs the role");
        copy.apply("copy-from", "not-theirs").assertRefused(403, "needs the role");
        copy.apply("copy-fenced", "copy-to").assertRefused(403, "READ on the topic copy-fenced");
        copy.apply("copy-from", "copy-fenced").assertRefused(403, "WRITE on the topic copy-fenced");
        copy.apply("copy-from", "copy-to").ok();

        assertThat(CLIENTS.values("copy-to")).containsExactly("copy-to", "copy-from");
    }

    @Test
    void anAdministratorGetsNoFurtherThanTheirAcls() {
        String topic = CLIENTS.create("guarded-by-acl");
        CLIENTS.send(topic, List.of("secret"));
        new Group(CLIENTS, "guarded-readers").commit(topic, 1);
        CLIENTS.grant(User.ALICE.may(AclOperation.ALL, topic));
        Poll.eventually().until(() -> ROOT.call("GET topic?name=" + topic).status() == 403);
        Map<String, Object> body = Map.of(
                "confirm",
                topic,
                "partitions",
                2,
                "order",
                "newest",
                "value",
                "x",
                "valueEncoding",
                "text",
                "policies",
                "encrypted",
                "settings",
                Map.of("retention.ms", 1));

        // As in Kafka, a right on the cluster would be enough to create or delete any topic.
        whileDeniedTheCluster(
                ROOT,
                () -> routes().filter(route -> route.scope().equals("named")
                                && route.path().matches("(topic|message).*")
                                && !route.path().endsWith("copy"))
                        .forEach(route -> ROOT.call(
                                        route.method() + " " + route.path() + "?partition=0&offset=0&name=" + topic,
                                        route.method().equals("GET") ? null : body)
                                .assertRefused(403, "authorizers do not give User:root")));
        ROOT.call("POST group/reset/preview?name=guarded-readers", Map.of("to", "earliest", "topic", topic))
                .assertRefused(403);

        assertThat(ROOT.get("topics?search=guarded").get("total").asInt()).isZero();
        assertThat(ROOT.get("group?name=guarded-readers").get("positions")).isEmpty();
        assertThat(CLIENTS.values(topic)).containsExactly("secret");
        NODE.awaitEvent("topic.delete", topic, "User:root", "denied");
    }

    @Test
    void whoeverMayNotAlterTheClusterChangesNoAclQuotaOrUser() {
        Console user = ROOT.newUser("powerless", "administrator");
        Map<String, Object> body = Map.of(
                "principal",
                "powerless",
                "type",
                "cluster",
                "operation",
                "ALL",
                "effect",
                "deny",
                "confirm",
                "kafka-cluster",
                "entity",
                Map.of("user", "x"));
        whileDeniedTheCluster(user, () -> {
            routes().filter(route ->
                            route.scope().equals("cluster") || route.right().equals("audit"))
                    .forEach(route -> user.call(
                                    route.method() + " " + route.path() + "?name=a-%3Eb",
                                    route.method().equals("GET") ? null : body)
                            .assertRefused(403, "on the cluster"));
            assertThat(user.get("overview").get("nodes").isNull()).isTrue();
        });
    }

    private static void whileDeniedTheCluster(Console user, Runnable checks) {
        String principal = "User:" + user.get("session").get("user").asText();
        ResourcePattern cluster = new ResourcePattern(ResourceType.CLUSTER, "kafka-cluster", PatternType.LITERAL);
        List<AclBinding> acls = List.of(
                new AclBinding(
                        cluster, new AccessControlEntry("User:*", "*", AclOperation.ALL, AclPermissionType.ALLOW)),
                new AclBinding(
                        cluster, new AccessControlEntry(principal, "*", AclOperation.ALL, AclPermissionType.DENY)));
        CLIENTS.grant(acls.toArray(AclBinding[]::new));
        try {
            Poll.eventually().until(() -> user.call("GET acls").status() == 403);
            checks.run();
        } finally {
            CLIENTS.admin(admin -> admin.deleteAcls(
                            acls.stream().map(AclBinding::toFilter).toList())
                    .all());
            Poll.eventually().until(() -> user.call("GET acls").status() == 200);
        }
    }

    @Test
    void nobodyReachesTheClustersOwnTopicsOrTakesASuperUsersName() {
        NODE.cliTyping(Console.PASSWORD, "user", "add", "chief").assertSucceeded();
        NODE.cli("user", "grant", "chief", "Administrator").assertSucceeded();
        Console chief = ROOT.logIn("chief");
        REGISTRY.register("any-value", "\"int\"");

        for (String topic : List.of("__corvid_users", "__corvid_sessions")) {
            chief.call("POST messages?name=" + topic, Map.of("order", "oldest")).assertRefused(403, "to nobody");
        }
        for (String topic : List.of("__corvid_users", "_.corvid_x", "_schemas", "__consumer_offsets")) {
            chief.call("POST message?name=" + topic, Map.of()).assertRefused(403, "cluster's own");
            chief.call("DELETE topic?name=" + topic, Map.of("confirm", topic)).assertRefused(403, "cluster's own");
        }
        BY_ROLE.get("developer")
                .call("POST messages?name=_schemas", Map.of("order", "oldest"))
                .assertRefused(403);
        ROOT.call("POST user?name=chief", Map.of("password", "taken over", "roles", List.of("viewer")))
                .assertRefused(403, "super user");
        ROOT.call("POST user?name=root", Map.of("roles", List.of())).assertRefused(409, "Another administrator");
    }
}
