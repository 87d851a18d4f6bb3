package io.corvid.itests;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.itests.support.Chromium;
import io.corvid.itests.support.Console;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Registry;
import io.corvid.itests.support.Tab;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A new cluster's first minutes in the console, and a console on a node that has no broker. */
@Tag("slow")
class ConsoleAloneIT {
    @AutoClose
    private final Node broker =
            new Node().set("corvid.features", "broker,registry,console").set("corvid.registry.topic", "schemas");

    @AutoClose
    private final Node node = new Node().set("corvid.features", "console");

    @Test
    void theLinkMakesAnAdministratorWhoCanUseAnotherNodeThatGuardsTheClustersOwnTopics() {
        Registry registry = Registry.on(broker);
        broker.start();
        registry.register("first-value", "\"int\"");
        try (Chromium chromium = new Chromium();
                Tab tab = chromium.open(broker)) {
            tab.go("")
                    .sees("There is no user yet")
                    .go(Console.invitation(broker).group());
            tab.fill("Name", "ada").fill("Password", Console.PASSWORD).fill("The same again", "another password");
            tab.click("Create and log in").sees("differ").photograph("setup");
            tab.fill("The same again", Console.PASSWORD)
                    .click("Create and log in")
                    .sees("Brokers up")
                    .photograph("new-cluster");
            assertThat(tab.page().url()).doesNotContain("#");
        }
        node.set("corvid.client.bootstrap.servers", broker.clients().settings().get("bootstrap.servers"))
                .start();
        Console ada = Console.at(broker).logIn("ada").on(node);

        ada.call("POST topic?name=first", Map.of()).ok();
        broker.clients().send("first", List.of("hello"));
        assertThat(ada.call("POST messages?name=first", Map.of("order", "newest"))
                        .ok()
                        .at("/messages/0/value/text")
                        .asText())
                .isEqualTo("hello");
        assertThat(ada.get("overview").at("/nodes/brokers")).hasSize(1);
        assertThat(ada.get("policies").get("records").isNull()).isTrue();
        ada.call("DELETE topic?name=schemas", Map.of("confirm", "schemas")).assertRefused(403, "cluster's own");
        ada.call("GET schemas").assertRefused(501, "corvid feature list");
        node.awaitEvent("topic.create", "User:ada", "success");
    }
}
