package io.corvid.itests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corvid.itests.plugins.backwards.Backwards;
import io.corvid.itests.plugins.whoami.WhoAmI;
import io.corvid.itests.support.Certificates;
import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Result;
import io.corvid.itests.support.TestJars;
import io.corvid.itests.support.User;
import io.corvid.itests.support.Vault;
import io.corvid.itests.support.VaultProxy;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.DescribeConfigsOptions;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.ClusterAuthorizationException;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Placeholders on a running node, from the master key, from Vault and from a plugin. Every secret is marked. */
class SecretsIT {
    private static final String MARK = "planted";
    private static final String AWKWARD = " " + MARK + " Пароль = \"$1\" 'x' \\ ${vault:a/b:c} ";
    private static final String KEYSTORE_PASSWORD = "listener.name.ssl.ssl.keystore.password";
    private static final VaultProxy PROXY = new VaultProxy();
    private static Node node;
    private static String roleSecret;

    /** Vault is down at first, and its tokens last only for seconds. */
    @BeforeAll
    static void start() {
        Vault.SHARED.put(
                "open/node",
                Map.of("store", Certificates.PASSWORD, "motto", AWKWARD, "hours", "24", "rack", MARK + "-rack"));
        Vault.SHARED.put("closed", Map.of("field", MARK));
        node = User.guardedNode("broker,acl,audit-log,vault");
        roleSecret = Vault.SHARED.enrol(node, PROXY.address(), Map.of("token_ttl", "3s", "token_max_ttl", "7s"));
        PROXY.setDown(true);
        node.set("corvid.vault.namespace", "bank/kafka")
                .set("ssl.keystore.password", "${vault:secret/open/node:store}")
                .set("log.retention.hours", "${vault:secret/open/node:hours}")
                .set("compression.type", node.encrypt("zstd"))
                .set("ssl.principal.mapping.rules", "RULE:^CN=" + node.encrypt(MARK + "-name") + "$/nobody/,DEFAULT")
                .set("corvid.plugin.whoami.motto", "${vault:secret/open/node:motto}")
                .set("corvid.secrets.network.allowed", "vault:secret/open/*")
                .withEnvironment("KAFKA_OPTS", "-Dfile.encoding=US-ASCII")
                .launch();
        node.awaitStatus(
                "not ready", "needs ${vault:secret/open/node:", "Vault at " + PROXY.address() + " cannot be reached");
        assertThat(node.process().output()).contains("The start waits.");
        assertThat(node.cli("config", "set", "corvid.system.id=mended")
                        .assertSucceeded()
                        .out())
                .contains("only stored");
        PROXY.setDown(false);
        node.awaitReady();
        node.cli("bundle", "install", TestJars.bundle(WhoAmI.class, "com.example.whoami", "1", Map.of()))
                .assertSucceeded();
    }

    @AfterAll
    static void noSecretWasWrittenAndEachRequestHadItsNamespace() {
        try (Node closing = node;
                VaultProxy proxy = PROXY) {
            closing.assertHasNoTraceOf(MARK, roleSecret, Certificates.PASSWORD, "hvs.");
            assertThat(closing.process().output()).doesNotContain("in clear");
            assertThat(proxy.seen()).extracting(VaultProxy.Seen::namespace).containsOnly("bank/kafka");
        }
    }

    @AfterEach
    void bringVaultBack() {
        PROXY.setDown(false);
    }

    private static Result setMotto(String value) {
        Result result = node.cli("config", "set", "corvid.plugin.whoami.motto=" + value);
        assertThat(result.toString()).doesNotContain(MARK);
        return result;
    }

    private static String motto() {
        return node.http("/whoami/motto").body();
    }

    @Test
    void aSecretOfAnyCharactersReachesAPluginWhole() {
        setMotto("${vault:secret/open/node:motto}").assertSucceeded();
        assertThat(motto()).isEqualTo(AWKWARD);

        setMotto("<" + node.encrypt(AWKWARD) + "> $${vault:as:typed}").assertSucceeded();
        assertThat(motto()).isEqualTo("<" + AWKWARD + "> ${vault:as:typed}");
    }

    @Test
    void whatCannotBeResolvedIsNamedAndChangesNothing() {
        String before = motto();
        String sealed = node.encrypt(MARK);
        Map<String, String> causes = Map.of(
                "${vault:secret/open/node:absent}",
                "has no field \"absent\"",
                "${vault:secret/open/absent:field}",
                "Vault has no secret secret/open/absent",
                "${vault:secret/closed:field}",
                "may not read secret/data/closed",
                "${valut:secret/open/node:store}",
                "no such provider runs",
                sealed.substring(0, sealed.length() - 3) + "}",
                "it is damaged",
                sealed.substring(0, sealed.length() - 1),
                "does not end",
                new Node().encrypt(MARK),
                "which the master key file lacks");

        causes.forEach((value, cause) ->
                setMotto(value).assertFailedWith("corvid.plugin.whoami.motto has", cause, "Nothing was changed"));
        assertThat(motto()).isEqualTo(before);
    }

    @Test
    void aSecretInAFieldOfTheWrongTypeIsNotRepeated() {
        for (String key : List.of("corvid.network", "corvid.tls.reload.delay.ms", "corvid.http.listener")) {
            Result refused = node.cli("config", "set", key + "=${vault:secret/open/node:rack}")
                    .assertFailedWith(key + " is ");
            assertThat(refused.err()).doesNotContain(MARK);
        }
    }

    @Test
    void clientsAreNotShownWhatCameFromAPlaceholder() {
        List<ConfigResource> resources = List.of(
                new ConfigResource(ConfigResource.Type.BROKER, "1"),
                new ConfigResource(ConfigResource.Type.TOPIC, node.clients().topic()));
        Map<ConfigResource, Config> shown = node.clients()
                .admin(admin -> admin.describeConfigs(resources, new DescribeConfigsOptions().includeSynonyms(true))
                        .all());

        assertThat(shown.toString()).doesNotContain(MARK, "value=zstd");
        assertThat(shown.get(resources.get(0)).get("log.retention.hours").isSensitive())
                .isTrue();
        assertThat(shown.get(resources.get(1)).get("retention.ms").value()).isNull();
    }

    @Test
    void overTheNetworkOnlyAllowedPlaceholdersResolveAndOnlyForAdministrators() {
        Vault.SHARED.put("open/dynamic", Map.of("store", Certificates.PASSWORD, "wrong", MARK + "-wrong"));
        String allowed = "${vault:secret/open/dynamic:store}";
        Clients admin = node.clients();

        assertThatThrownBy(() -> User.EVE.at(node).configureBroker(KEYSTORE_PASSWORD, allowed))
                .hasRootCauseInstanceOf(ClusterAuthorizationException.class);
        assertThatThrownBy(() -> admin.configureBroker("log.retention.ms", allowed))
                .hasMessageContaining("only a password");
        assertThatThrownBy(() -> admin.configureBroker(KEYSTORE_PASSWORD, "${vault:secret/open/../closed:field}"))
                .hasMessageContaining("corvid.secrets.network.allowed");
        assertThatThrownBy(() -> admin.configureBroker(KEYSTORE_PASSWORD, node.encrypt(MARK)))
                .hasMessageContaining("corvid.secrets.network.allowed");
        assertThat(PROXY.count("dynamic")
                        + PROXY.seen().stream()
                                .filter(seen -> seen.path().contains(".."))
                                .count())
                .isZero();

        assertThatThrownBy(() -> admin.configureBroker(KEYSTORE_PASSWORD, "${vault:secret/open/dynamic:wrong}"))
                .hasMessageContaining("password was incorrect")
                .hasMessageNotContaining(MARK);
        admin.configureBroker(KEYSTORE_PASSWORD, allowed);
        assertThat(User.ALICE.write(node, "any")).isEqualTo(Errors.TOPIC_AUTHORIZATION_FAILED);
    }

    @Test
    @Tag("slow")
    void aTokenIsRenewedAndAtItsEndReplacedByAFreshLogin() {
        long logins = PROXY.count("approle/login");
        Poll.eventually().until(() -> PROXY.count("renew-self") > 0 && PROXY.count("approle/login") > logins);

        Vault.SHARED.put("open/rotated", Map.of("motto", MARK + "-first"));
        setMotto("${vault:secret/open/rotated:motto}").assertSucceeded();
        Vault.SHARED.put("open/rotated", Map.of("motto", MARK + "-second"));
        node.cli("bundle", "restart", "whoami").assertSucceeded();

        assertThat(motto()).isEqualTo(MARK + "-second");
    }

    @Test
    @Tag("slow")
    void aVaultThatIsDownDisturbsNotEvenARestartOfTheCore() {
        PROXY.setDown(true);
        node.awaitStatus("degraded: The node goes on with the secrets that it has");

        node.cli("bundle", "restart", "broker").assertSucceeded();
        assertThat(User.ALICE.write(node, "any")).isEqualTo(Errors.TOPIC_AUTHORIZATION_FAILED);

        PROXY.setDown(false);
        node.awaitStatus("ready: Using Vault");
    }

    @Test
    @Tag("slow")
    void aSecretThatHasGoneKeepsNoBundleFromRestartingButCannotBeSetAnew() {
        Vault.SHARED.put("open/fleeting", Map.of("motto", MARK + "-last"));
        setMotto("${vault:secret/open/fleeting:motto}").assertSucceeded();
        Vault.SHARED.put("open/fleeting", Map.of("other", "field"));

        node.cli("bundle", "restart", "whoami").assertSucceeded();

        assertThat(motto()).isEqualTo(MARK + "-last");
        setMotto("a ${vault:secret/open/fleeting:motto}").assertFailedWith("has no field");
    }

    @Test
    @Tag("slow")
    void aDynamicPasswordThatCannotBeHadAtStartHoldsBackOnlyItsListener() {
        Vault.SHARED.put("open/late", Map.of("store", Certificates.PASSWORD));
        try (VaultProxy proxy = new VaultProxy();
                Node other = User.guardedNode("broker,vault")) {
            Vault.SHARED.enrol(other, proxy.address(), Map.of());
            other.set("corvid.secrets.network.allowed", "vault:*").start();
            other.clients().configureBroker(KEYSTORE_PASSWORD, "${vault:secret/open/late:store}");
            other.clients().configureBroker("log.retention.ms", "-1");
            proxy.setDown(true);

            other.stop().start().awaitStatus("held back", KEYSTORE_PASSWORD);
            ConfigResource topic = new ConfigResource(
                    ConfigResource.Type.TOPIC, other.clients().topic());
            assertThat(other.clients()
                            .admin(admin ->
                                    admin.describeConfigs(List.of(topic)).all())
                            .get(topic)
                            .get("retention.ms")
                            .value())
                    .isEqualTo("-1");

            proxy.setDown(false);
            Poll.eventually().until(() -> !other.cli("status").out().contains("held back"));
        }
    }

    @Test
    void aPluginProvidesSecretsAndWhatItThrowsIsNotRepeated() {
        node.cli("bundle", "install", TestJars.bundle(Backwards.class, "com.example.backwards", "1", Map.of()))
                .assertSucceeded();

        setMotto("${backwards:detnalp-worht}").assertFailedWith("its provider threw java.lang.IllegalStateException");
        setMotto("${backwards:!detnalp}").assertSucceeded();
        assertThat(motto()).isEqualTo(MARK + "!");
    }
}
