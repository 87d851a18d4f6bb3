package io.corvid.users;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corvid.users.accounts.Grant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FormatsTest {
    @Test
    void rolesOfTheFirstFormatAreReadAndWritten() {
        String stored = "1 6b1f\nviewer\noperator:team-*,общий";
        Roles roles = new Roles("6b1f", List.of(Grant.parse("Viewer : *"), Grant.parse(" OPERATOR: team-* , общий ")));

        assertThat(Roles.parse(stored)).contains(roles);
        assertThat(roles.format()).isEqualTo(stored);
    }

    @Test
    void aSessionOfTheFirstFormatIsReadAndWritten() {
        String stored = "1 1798761600000 9f86 CN=Ann Lee,O=Bank";
        Session session = new Session(1_798_761_600_000L, "9f86", "CN=Ann Lee,O=Bank");

        assertThat(Session.parse(stored)).contains(session);
        assertThat(session.format()).isEqualTo(stored);
    }

    @Test
    void whatALaterReleaseWroteGivesNoRight() {
        assertThat(Roles.parse("2 6b1f\nadministrator")).isEmpty();
        assertThat(Roles.parse("1 6b1f\nadministrator\nsuspended")).isEmpty();
        assertThat(Session.parse("2 1798761600000 9f86 ann")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"operator:", "operator:a,,b", "operator:a\nadministrator"})
    void aLimitThatIsEmptyOrWouldAddALineIsRefused(String grant) {
        assertThatThrownBy(() -> Grant.parse(grant)).hasMessageContaining("none empty");
    }
}
