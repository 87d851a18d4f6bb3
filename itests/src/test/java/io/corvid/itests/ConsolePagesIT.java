package io.corvid.itests;

import static io.corvid.itests.support.Showcase.MARKUP;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Download;
import com.microsoft.playwright.Page;
import io.corvid.itests.support.Archive;
import io.corvid.itests.support.Chromium;
import io.corvid.itests.support.Console;
import io.corvid.itests.support.Group;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Project;
import io.corvid.itests.support.Showcase;
import io.corvid.itests.support.Tab;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The console's pages in a browser. */
class ConsolePagesIT {
    private static final String EVERYONE = "viewer developer operator auditor administrator";
    private static final String READERS = "developer administrator";
    private static final String INSPECTORS = "operator auditor administrator";
    private static final String SUBJECT = "schemas?name=payments.authorized-value";

    /** A page, who may see it, and what it then shows. */
    private record Stop(String picture, String address, String roles, String... texts) {}

    private static final List<Stop> TOUR = List.of(
            new Stop("overview", "", EVERYONE, "Brokers up", "1 of 1", "Leader", "ledger.entries", "fraud-review"),
            new Stop("topics", "topics", EVERYONE, "payments.refunds", "Records, estimated", "encrypted"),
            new Stop("partitions", "topics?name=ledger.entries", EVERYONE, "Broker 1", "Next offset"),
            new Stop(
                    "settings",
                    "topics?name=customers.profiles&tab=settings",
                    EVERYONE,
                    "cleanup.policy",
                    "This topic"),
            new Stop("readers", "topics?name=payments.refunds&tab=groups", EVERYONE, "refunds-reporting"),
            new Stop(
                    "messages",
                    "topics?name=payments.refunds&tab=messages",
                    READERS,
                    "9007199254740900119",
                    "50 messages"),
            new Stop(
                    "avro",
                    "topics?name=payments.authorized&tab=messages",
                    READERS,
                    "Avro",
                    "9007199254740993",
                    "Café Über"),
            new Stop("encrypted", "topics?name=cards.sealed&tab=messages&at=0:0", READERS, "encrypted end to end"),
            new Stop(
                    "kinds",
                    "topics?name=support.tickets&tab=messages",
                    READERS,
                    "Shortened from 879 KiB",
                    "Tombstone",
                    "89 50 4e 47",
                    MARKUP),
            new Stop("message", "topics?name=support.tickets&tab=messages&at=0:0", READERS, "trace-id", MARKUP),
            new Stop("groups", "groups", EVERYONE, "ledger-poster", "Stable", MARKUP),
            new Stop("group", "groups?name=fraud-review", EVERYONE, "review-1", "Oldest unread"),
            new Stop("schemas", "schemas", EVERYONE, "1 proposal", "JSON Schema", MARKUP),
            new Stop("versions", SUBJECT, EVERYONE, "bank.payments", "Backward"),
            new Stop("differences", SUBJECT + "&tab=differences", EVERYONE, "\"int\"", "\"channel\""),
            new Stop("check", SUBJECT + "&tab=check", EVERYONE, "Nothing is registered"),
            new Stop("proposals", SUBJECT + "&tab=proposals", EVERYONE, "Waiting for User:ledger", "\"country\""),
            new Stop("connectors", "connectors", EVERYONE, "1 of 1 failed", MARKUP),
            new Stop(
                    "connector",
                    "connectors?name=refunds-export",
                    EVERYONE,
                    "Why task 0 failed",
                    "UncheckedIOException"),
            new Stop("mirrors", "mirrors", EVERYONE, "frankfurt → dublin", "frankfurt.trades.executed"),
            new Stop("archives", "archives", EVERYONE, "payments.refunds", "Running"),
            new Stop("acls", "access", INSPECTORS, "User:CN=billing", "invoices.", MARKUP),
            new Stop("policies", "access?tab=policies", INSPECTORS, "cards.sealed", "10.1.0.128/25"),
            new Stop("quotas", "access?tab=quotas", INSPECTORS, "CN=reporting", "10.0 MiB/s"),
            new Stop(
                    "explain",
                    "access?tab=explain&principal=CN=billing&operation=READ&type=TOPIC&resource=invoices.2027",
                    INSPECTORS,
                    "User:CN=billing may read",
                    "io.corvid.authorizer.acl"),
            new Stop("users", "access?tab=users", INSPECTORS, "developer:fraud.*,fraud-*", MARKUP),
            new Stop("audit", "audit?type=user.*", "auditor administrator", "user.roles", "User:root", MARKUP),
            new Stop("bundles", "bundles", INSPECTORS, "io.corvid.broker", "Audit journal"),
            new Stop("wiring", "bundles?bundle=io.corvid.console", INSPECTORS, "io.corvid.users.accounts.Sessions"));

    private static Showcase bank;
    private static Chromium chromium;

    @BeforeAll
    static void start() {
        CompletableFuture<Showcase> starting = CompletableFuture.supplyAsync(Showcase::new);
        chromium = new Chromium();
        bank = starting.join();
        bank.startTraffic();
        // More make a better picture for the README.
        int points = Integer.getInteger("console.points", 2);
        Poll.eventually()
                .atMost(Duration.ofMinutes(2).plusSeconds(5L * points))
                .pollInterval(Duration.ofSeconds(1))
                .until(() -> bank.root.get("overview").at("/nodes/history").size() >= points);
    }

    @AfterAll
    static void stop() {
        chromium.close();
        bank.close();
    }

    private static Tab as(String user, String address) {
        return chromium.open(bank.node).logIn(user, address);
    }

    static List<String> roles() {
        return Project.IS_SHORT_RUN ? List.of("viewer", "administrator") : Console.ROLES;
    }

    @ParameterizedTest
    @MethodSource("roles")
    void eachRoleSeesItsPagesAndNoOthersAndMarkupStaysText(String role) {
        try (Tab tab = as(role, "")) {
            for (Stop stop : TOUR) {
                tab.go(stop.address());
                if (List.of(stop.roles().split(" ")).contains(role)) {
                    tab.sees(stop.texts());
                } else {
                    tab.sees(stop.roles().equals(READERS) ? "First offset" : "Your roles do not include this page")
                            .lacks("Containing");
                }
                assertThat(tab.page()
                                .locator("main img, main b, dialog img, dialog b")
                                .count())
                        .as(stop.address())
                        .isZero();
                if (role.equals("administrator")) {
                    tab.photograph(stop.picture());
                }
            }
        }
    }

    @Test
    void aTopicIsCreatedWrittenFollowedConfiguredGrownAndDeleted() {
        try (Tab tab = as("administrator", "topics")) {
            tab.click("New topic").fill("Name", "no spaces").click("Create").sees("contains one or more characters");
            tab.fill("Name", "loans.applied")
                    .fill("Partitions", "2")
                    .choose("Kept for", "30 days")
                    .photograph("new-topic")
                    .click("Create");
            tab.sees("30 d")
                    .follow("Messages")
                    .sees("No messages")
                    .photograph("no-messages")
                    .click("Follow")
                    .sees("Waiting for messages");
            bank.clients.send("loans.applied", List.of("from a client"));
            tab.sees("from a client").click("Stop following");
            tab.click("Produce")
                    .fill("Key", "k")
                    .fill("Value", "from the console")
                    .fill("Headers", "a=b")
                    .photograph("produce")
                    .click("Send");
            tab.sees("Written to partition", "2 messages")
                    .fill("Containing", "CONSOLE")
                    .click("Search")
                    .sees("1 message, of 2 searched");
            assertThat(bank.clients.values("loans.applied"))
                    .containsExactlyInAnyOrder("from a client", "from the console");

            tab.follow("Settings")
                    .click("Edit max.message.bytes")
                    .fill("Value", "2048")
                    .click("Save")
                    .sees("2.0 KiB");
            tab.click("Add partitions")
                    .fill("Type the name to confirm", "loans.applied")
                    .click("Add")
                    .sees("has 3 partitions");
            tab.click("Delete").fill("Type the name to confirm", "loans").photograph("delete");
            assertThat(tab.button("Delete").isDisabled()).isTrue();
            tab.fill("Type the name to confirm", "loans.applied")
                    .click("Delete")
                    .sees("Deleted loans.applied", "ledger.entries");
            assertThat(bank.clients.topics()).doesNotContain("loans.applied");
            tab.go("topics?name=loans.applied")
                    .sees("There is no topic loans.applied")
                    .photograph("missing");
        }
    }

    @Test
    void offsetsAreResetToWhatThePreviewShowed() {
        Group group = new Group(bank.clients, "tickets-replay");
        group.commit("support.tickets", 3);
        try (Tab tab = as("operator", "groups?name=tickets-replay")) {
            tab.click("Reset offsets").click("Preview").sees("Reads 3 again").photograph("reset");
            tab.choose("Move to", "So many offsets on or back")
                    .fill("Offsets", "-2")
                    .click("Preview")
                    .sees("Reads 2 again");
            assertThat(group.offsets().values())
                    .extracting(OffsetAndMetadata::offset)
                    .containsExactly(3L);

            tab.fill("Type the name to confirm", "tickets-replay")
                    .click("Reset")
                    .sees("Moved 1 offset");
            assertThat(group.offsets().values())
                    .extracting(OffsetAndMetadata::offset)
                    .containsExactly(1L);
        }
    }

    @Test
    void aDeveloperChecksASchemaAndApprovesAProposal() {
        try (Tab tab = as("developer", SUBJECT + "&tab=check")) {
            tab.click("Check").sees("It is compatible");
            tab.fill(
                    "A new version",
                    "{\"type\":\"record\",\"name\":\"Payment\",\"fields\":[{\"name\":\"vat\",\"type\":\"int\"}]}");
            tab.click("Check").sees("against version 2", "default").photograph("incompatible");
            tab.follow("Proposals (1)").click("Approve").sees("User:developer approves");
        }
    }

    @Test
    void anAdministratorGrantsLimitsAndExports() throws IOException {
        try (Tab tab = as("administrator", "access")) {
            tab.click("New ACL")
                    .fill("Principal", "User:zed")
                    .fill("Resource", "=cmd")
                    .photograph("new-acl")
                    .click("Create")
                    .sees("User:zed");
            tab.fill("Search principals and resources", "zed").lacks("billing");
            tab.click("Delete")
                    .fill("Type the name to confirm", "=cmd")
                    .click("Delete")
                    .sees("Nothing matches");
            tab.follow("Quotas")
                    .click("New quota")
                    .fill("Client id", "batch")
                    .fill("Produce", "2048")
                    .photograph("new-quota")
                    .click("Save")
                    .sees("2.0 KiB/s");
            tab.follow("Console users").click("New user").fill("Name", "nina").fill("Password", Console.PASSWORD);
            tab.page().locator("input[name=operator]").check();
            tab.fill("Names of the role operator", "fx.*, fx-*")
                    .photograph("new-user")
                    .click("Save")
                    .sees("operator:fx.*,fx-*");

            tab.follow("Audit").fill("Resource", "=cmd").click("Search").sees("acl.delete", "console");
            Download export = tab.page().waitForDownload(() -> tab.click("Export CSV"));
            assertThat(Files.readString(export.path())).contains("\"acl.create\",\"'=cmd\",\"User:administrator\"");
            tab.press("j", "Enter").sees("specversion").photograph("event");
        }
    }

    @Test
    void whatAFormShowsIsWhatThePageIsOf() {
        try (Tab tab = as("developer", "topics?search=refunds")) {
            tab.sees("payments.refunds").follow("Topics").sees("ledger.entries");
            assertThat(tab.page().getByLabel("Search topics").inputValue()).isEmpty();

            tab.go("topics?name=support.tickets&tab=messages").sees("Tombstone");
            tab.fill("Containing", "no such text")
                    .click("Follow")
                    .sees("Waiting for messages")
                    .lacks("Tombstone");
        }
    }

    @Test
    void aSettingThatAColleagueChangesMeanwhileOutlastsASave() {
        try (Tab tab = as("operator", "connectors?name=refunds-export")) {
            tab.click("Edit");
            String shown = tab.page()
                    .getByLabel("Settings", new Page.GetByLabelOptions().setExact(true))
                    .inputValue();
            bank.root
                    .call("POST connector/settings?name=refunds-export", Map.of("settings", Map.of("theirs", "1")))
                    .ok();
            tab.fill("Settings", shown.replaceFirst("\\{", "{\"mine\": \"2\","))
                    .click("Save")
                    .sees("Saved the settings", "mine");

            assertThat(bank.root
                            .get("connector?name=refunds-export")
                            .at("/settings/theirs")
                            .asText())
                    .isEqualTo("1");
        }
    }

    @Test
    void aRoleThatIsLimitedOffersItsActionsOnThoseNamesAlone() {
        try (Tab tab = as("team-fraud", "topics?name=fraud.scores")) {
            tab.sees("Messages", "Produce")
                    .go("topics?name=ledger.entries")
                    .sees("Next offset")
                    .lacks("Messages")
                    .lacks("Produce");
        }
    }

    @Test
    void theKeyboardReachesEverythingAndTheThemeLasts() {
        try (Tab tab = as("developer", "")) {
            tab.sees("Brokers up").press("g", "t").sees("Records, estimated").press("/");
            tab.page().keyboard().type("refunds");
            tab.lacks("ledger.entries").press("Escape", "j", "Enter").sees("Next offset");
            assertThat(tab.page().url()).endsWith("/console/topics?name=payments.refunds");
            tab.page().goBack();
            tab.sees("Records, estimated")
                    .lacks("ledger.entries")
                    .press("Control+k")
                    .fill("Name", "fraud-rev")
                    .sees("fraud-review")
                    .photograph("palette");
            tab.press("Enter")
                    .sees("review-1")
                    .press("?")
                    .sees("Next row")
                    .press("Escape")
                    .click("Light or dark");

            tab.go("").sees("Produced").photograph("overview-dark");
            assertThat(tab.page().evaluate("getComputedStyle(document.body).backgroundColor"))
                    .isEqualTo("rgb(15, 16, 21)");
            tab.go("topics?name=payments.refunds&tab=messages")
                    .sees("50 messages")
                    .press("j", "Enter")
                    .sees("trace-id")
                    .photograph("message-dark");
            tab.page().setViewportSize(420, 800);
            tab.go("topics").sees("ledger.entries").photograph("narrow");
            assertThat(tab.page().evaluate("document.documentElement.scrollWidth <= innerWidth"))
                    .isEqualTo(true);
        }
    }

    @Test
    void anOperatorSteersAConnectorAndStaysLoggedInWhileTheConsoleIsReplaced() {
        try (Tab tab = as("operator", "connectors?name=rates-import")) {
            tab.sees("[hidden]")
                    .click("Pause")
                    .sees("Paused")
                    .click("Edit")
                    .photograph("connector-settings")
                    .click("Save")
                    .sees("Saved the settings");

            bank.node
                    .cli("bundle", "install", Archive.shared().bundle("console"))
                    .assertSucceeded();

            tab.click("Resume").lacks("Paused").follow("Topics").sees("ledger.entries");
            tab.click("Log out")
                    .sees("Log in to Corvid")
                    .photograph("login")
                    .go("topics")
                    .sees("Log in to Corvid");
        } finally {
            Poll.eventually()
                    .pollInterval(Duration.ofSeconds(1))
                    .until(() -> bank.root.get("overview").at("/nodes/history").size() >= 2);
        }
    }
}
