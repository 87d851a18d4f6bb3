package io.corvid.connect.secret;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.config.ConfigException;
import org.junit.jupiter.api.Test;

class ConnectorSecretsTest {
    private static final Map<String, String> GIVEN = Map.of("login", "${vault:open-db}");

    private final FakeSecrets node = new FakeSecrets().with("open-db", "first secret");
    private final List<String> asked = new ArrayList<>();
    private final ConnectorSecrets secrets = new ConnectorSecrets(
            node,
            new ConnectorRules(new NodeFiles(List.of(), List.of()), Set.of()),
            (connector, settings) -> {
                asked.addAll(settings.values());
                return Map.of("value", "from the environment");
            },
            Set.of("env"));

    @Test
    void allowedPlaceholdersOfEitherKindAreResolved() {
        assertThat(secrets.transform("c", Map.of("a", "x ${vault:open-db}", "b", "${env:open}", "c", "${topic}")))
                .isEqualTo(Map.of("a", "x first secret", "b", "from the environment", "c", "${topic}"));
        assertThat(node.redact("from the environment")).isEqualTo("[hidden]");
    }

    @Test
    void noProviderIsAskedForWhatIsNotAllowed() {
        assertThatThrownBy(() -> secrets.transform("c", Map.of("a", "${vault:closed}", "b", "${env:HOME}")))
                .isInstanceOf(ConfigException.class)
                .hasMessage("a is not allowed. b is not allowed.");
        assertThat(asked).isEmpty();
    }

    @Test
    void aSecretCannotCarryAPlaceholderPastTheList() {
        node.with("open-nested", "${env:HOME}");
        assertThat(secrets.resolve(null, Map.of("a", "${vault:open-nested}")).faults())
                .hasEntrySatisfying("a", fault -> assertThat(fault).contains("nests"));
    }

    @Test
    void aRotationIsToldOnceUnlessTheConnectorDeclinesReloads() {
        secrets.transform("c", GIVEN);
        assertThat(secrets.hasRotated("c", GIVEN)).isFalse();

        node.with("open-db", "second secret");
        assertThat(secrets.hasRotated("c", Map.of("login", "${vault:open-db}", "config.action.reload", "none")))
                .isFalse();
        assertThat(secrets.hasRotated("elsewhere", GIVEN)).isFalse();
        assertThat(secrets.hasRotated("c", GIVEN)).isTrue();
        assertThat(secrets.hasRotated("c", GIVEN)).isFalse();
    }

    @Test
    void aSecretThatAConnectorCopiedIsStoredAsItsPlaceholder() {
        assertThat(secrets.withPlaceholders(GIVEN, List.of(Map.of("url", "db://me:first secret@host"))))
                .containsExactly(Map.of("url", "db://me:${vault:open-db}@host"));
    }

    @Test
    void soIsOneThatHasSinceBeenRotated() {
        secrets.transform("c", GIVEN);
        node.with("open-db", "second secret");

        assertThat(secrets.withPlaceholders(GIVEN, List.of(Map.of("url", "db://me:first secret@host"))))
                .containsExactly(Map.of("url", "db://me:${vault:open-db}@host"));
    }

    @Test
    void aSecretThatIsAlsoAWordOfAPlaceholderOrAClassSpoilsNeither() {
        node.with("open-postgres-user", "postgres").with("open-postgres-password", "a long password");
        Map<String, String> given =
                Map.of("user", "${vault:open-postgres-user}", "login", "${vault:open-postgres-password}");
        Map<String, String> task = Map.of("url", "db://:a long password@host", "task.class", "org.postgresql.Task");

        assertThat(secrets.withPlaceholders(given, List.of(task)))
                .containsExactly(Map.of(
                        "url", "db://:${vault:open-postgres-password}@host", "task.class", "org.postgresql.Task"));
    }
}
