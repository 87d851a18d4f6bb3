package io.corvid.itests;

import static io.corvid.itests.support.ConsoleNode.CLIENTS;
import static io.corvid.itests.support.ConsoleNode.NODE;
import static io.corvid.itests.support.ConsoleNode.ROOT;
import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.itests.support.Archive;
import io.corvid.itests.support.Console;
import io.corvid.itests.support.Jmx;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Program;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Logins to the console, and what keeps other sites out of them. */
class ConsoleSessionsIT {
    private static void assertEnded(Console session) {
        session.call("GET session").assertRefused(401);
    }

    @Test
    void theLinkForTheFirstAdministratorWorksOnceAndIsInNoLog() {
        MatchResult link = Console.invitation(NODE);
        Map<String, String> again = Map.of("token", link.group(1), "name", "second", "password", Console.PASSWORD);

        assertThat(link.group()).startsWith(ROOT.url() + "/console/setup#");
        Console.at(NODE).call("POST setup", again).assertRefused(403, "works once");
        assertThat(Console.at(NODE).get("login").get("invited").asBoolean()).isFalse();
        assertThat(Program.run(
                                "grep",
                                "-rlF",
                                "-e",
                                link.group(1),
                                "-e",
                                Console.PASSWORD,
                                "-e",
                                ROOT.headers().get("cookie").split("=")[1],
                                NODE.data())
                        .out())
                .isEmpty();
        NODE.awaitEvent("user.add", "\"root\"", "\"invited\":true");
    }

    @Test
    void aSessionEndsWithItsLogoutItsPasswordItsLastRoleAndItsUser() {
        Console first = ROOT.newUser("leaver", "viewer");
        Console second = ROOT.logIn("leaver");
        first.call("DELETE session").ok();
        assertEnded(first);

        second.call("POST password", Map.of("old", "not the old one", "password", Console.PASSWORD))
                .assertRefused(400, "present password");
        Console renewed = second.withSessionOf(
                second.call("POST password", Map.of("old", Console.PASSWORD, "password", Console.PASSWORD)));
        assertEnded(second);

        NODE.cli("user", "grant", "leaver", " Operator : a-* , b ").assertSucceeded();
        assertThat(renewed.get("session").get("roles").toString()).isEqualTo("[\"viewer\",\"operator:a-*,b\"]");
        assertThat(NODE.cli("user", "list", "--roles").out()).containsPattern("leaver +yes +viewer operator:a-\\*,b");
        NODE.cli("user", "grant", "leaver", "king").assertFailedWith("viewer, developer, operator");
        NODE.cli("user", "revoke", "leaver", "viewer", "operator").assertSucceeded();
        assertEnded(renewed);
        ROOT.tryLogin("leaver", Console.PASSWORD).assertRefused(403, "has no role");

        Console last = ROOT.newUser("leaver", "viewer");
        NODE.cli("user", "remove", "leaver").assertSucceeded();
        assertEnded(last);
        ROOT.add("leaver", "viewer");
        Stream.of(renewed, last).forEach(ConsoleSessionsIT::assertEnded);
    }

    @Test
    @Tag("slow")
    void guessingIsSlowedForThatNameAloneAndAudited() {
        ROOT.add("guessed", "viewer");

        List<Integer> statuses = IntStream.range(0, 12)
                .parallel()
                // On a busy machine a guess may wait too long for its turn to be hashed, and is told to come again.
                .mapToObj(i -> Poll.eventually()
                        .until(() -> ROOT.tryLogin("guessed", "guess " + i).status(), status -> status != 503))
                .toList();

        assertThat(statuses).containsOnly(401, 429);
        ROOT.logIn("root");
        Poll.eventually()
                .pollInterval(Duration.ofMillis(500))
                .until(() -> ROOT.tryLogin("guessed", Console.PASSWORD).status() == 200);
        NODE.awaitEvent("login.failure", "\"console\"", "HTTP_LOGIN_SLOWED");
        assertThat(NODE.events("--type", "login.failure").toString()).doesNotContain("guess ", "guessed");
    }

    @Test
    void anotherSiteCannotUseASession() {
        Map<String, String> topic = Map.of();
        String create = "POST topic?name=forged";

        ROOT.with("x-corvid-console", null).call(create, topic).assertRefused(403, "own pages");
        ROOT.with("origin", "https://evil.example").call(create, topic).assertRefused(403);
        ROOT.with("origin", "http://127.0.0.1:1").call(create, topic).assertRefused(403);
        ROOT.with("origin", "null").call(create, topic).assertRefused(403);
        ROOT.with("sec-fetch-site", "same-site").call(create, topic).assertRefused(403);
        assertThat(ROOT.with("origin", "https://evil.example")
                        .call("OPTIONS topic")
                        .headers()
                        .map())
                .doesNotContainKey("access-control-allow-origin");
        assertThat(CLIENTS.topics()).doesNotContain("forged");

        assertThat(ROOT.tryLogin("root", Console.PASSWORD).header("set-cookie"))
                .contains("HttpOnly", "SameSite=Strict", "Path=/console");
        assertThat(ROOT.with("origin", "https://console.bank.example")
                        .tryLogin("root", Console.PASSWORD)
                        .header("set-cookie"))
                .contains("Secure");
        Console.at(NODE).call("POST login/listener").assertRefused(403, "asks for no certificate");
    }

    @ParameterizedTest
    @CsvSource({
        "evil.example, 421",
        "127.0.0.1.evil.example:80, 421",
        "localhost@evil.example, 421",
        "CONSOLE.bank.example:443, 200",
        "localhost:1, 200",
        "'[::1]:8080', 200"
    })
    void onlyTheNodesOwnNamesAreAnswered(String host, String status) {
        for (String path : List.of("/console", "/console/api/login")) {
            assertThat(Program.run(
                                    "curl",
                                    "--silent",
                                    "--noproxy",
                                    "*",
                                    "--output",
                                    "/dev/null",
                                    "--write-out",
                                    "%{http_code}",
                                    "--header",
                                    "Host: " + host,
                                    "--header",
                                    "x-corvid-console: 1",
                                    ROOT.url() + path)
                            .out())
                    .isEqualTo(status);
        }
    }

    @Test
    void everyAnswerHasTheStrictPolicyAndNoFileComesFromOutsideThePages() {
        for (String path :
                List.of("/console/topics", "/console/main.js", "/console/api/session", "/console/api/none")) {
            assertThat(ROOT.send("GET", path, null).header("content-security-policy"))
                    .contains("default-src 'self'", "frame-ancestors 'none'", "require-trusted-types-for")
                    .doesNotContain("unsafe", "http");
        }
        assertThat(ROOT.call("GET session").header("cache-control")).isEqualTo("no-store");
        assertThat(ROOT.send("GET", "/console/..%2FMETA-INF/MANIFEST.MF", null).body())
                .doesNotContain("Bundle-");
        assertThat(ROOT.send("GET", "/", null).header("location")).isEqualTo("/console");
        assertThat(NODE.http("/elsewhere").statusCode()).isEqualTo(404);
    }

    @Test
    void peopleStayLoggedInWhileTheConsoleAndTheUsersAreReplacedAndNoOldCodeRemains() {
        try (Jmx jmx = NODE.jmx()) {
            for (String bundle : List.of("console", "users", "console")) {
                ROOT.call("POST messages?name=" + CLIENTS.topic(), Map.of("order", "newest"))
                        .ok();
                NODE.cli("bundle", "install", Archive.shared().bundle(bundle)).assertSucceeded();

                assertThat(ROOT.get("session").get("user").asText()).isEqualTo("root");
                ROOT.get("overview");
            }
            Poll.eventually()
                    .untilAsserted(() -> assertThat(jmx.instances("io.corvid.console.cluster.Observatory"))
                            .isOne());
            assertThat(jmx.threads())
                    .filteredOn(thread -> thread.getThreadName().contains("corvid-console"))
                    .hasSizeLessThan(6);
        }
    }
}
