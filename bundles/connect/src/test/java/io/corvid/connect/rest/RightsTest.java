package io.corvid.connect.rest;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.api.access.Decision;
import io.corvid.api.access.Ruling;
import io.corvid.connect.secret.ClearPasswords;
import io.corvid.connect.secret.FakeSecrets;
import java.net.InetAddress;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.connect.runtime.rest.entities.ConnectorInfo;
import org.apache.kafka.connect.runtime.rest.entities.ConnectorType;
import org.junit.jupiter.api.Test;

class RightsTest {
    private static final Caller ALICE = new Caller("User:alice", InetAddress.getLoopbackAddress());

    /** Each is an operation, a space and a resource's name. */
    private static Rights granting(String... grants) {
        return new Rights((principal, address, operation, type, names) -> names.stream()
                .map(name -> Set.of(grants).contains(operation + " " + name)
                        ? new Ruling("test", Decision.allow("granted"))
                        : Ruling.NOBODY_ALLOWS)
                .toList());
    }

    private static Stream<Route> open(Rights rights, Caller caller) {
        return Stream.of(Route.values())
                .filter(route -> rights.denial(caller, route, "c").isEmpty());
    }

    @Test
    void withNoRightOnAConnectorNothingOfItIsOpen() {
        assertThat(open(granting("DELETE other"), ALICE)).containsExactly(Route.HEALTH, Route.ABOUT, Route.LIST);
    }

    @Test
    void whoMayCreateOrConfigureMayValidate() {
        assertThat(open(granting("CREATE c"), ALICE))
                .contains(Route.VALIDATE, Route.CREATE)
                .doesNotContain(Route.REPLACE);
        assertThat(open(granting("ALTER_CONFIGS c"), ALICE))
                .contains(Route.VALIDATE, Route.REPLACE, Route.PATCH)
                .doesNotContain(Route.CREATE, Route.SET_LOGGER);
    }

    @Test
    void aWorkersSignatureOpensTheWorkersRoutesAlone() {
        assertThat(open(granting("DELETE c"), Caller.worker(ALICE.address()))).containsExactly(Route.BETWEEN_WORKERS);
    }

    private static Map<String, Object> expansion(String password) {
        return Map.of(
                "status",
                "fine",
                "info",
                new ConnectorInfo("c", Map.of("password", password), List.of(), ConnectorType.SINK));
    }

    @Test
    void aListShowsOfEachConnectorWhatTheCallerMaySee() {
        Views views = new Views(
                granting("DESCRIBE seen", "DESCRIBE read", "DESCRIBE_CONFIGS read"),
                new ClearPasswords(new FakeSecrets()),
                name -> Map.of());
        Map<String, Object> all = Map.of("seen", expansion("x"), "read", expansion("x"), "closed", expansion("x"));

        assertThat(views.of(Route.LIST, ALICE, all.keySet())).isEqualTo(List.of("read", "seen"));
        assertThat(views.of(Route.LIST, ALICE, all))
                .isEqualTo(Map.of("seen", Map.of("status", "fine"), "read", expansion("[hidden]")));
    }
}
