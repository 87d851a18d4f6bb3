package io.corvid.itests;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.itests.support.Certificates;
import io.corvid.itests.support.Console;
import io.corvid.itests.support.ConsoleNode;
import io.corvid.itests.support.Curl;
import io.corvid.itests.support.Kdc;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Project;
import io.corvid.itests.support.User;
import java.net.http.HttpClient;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The console behind a listener with TLS that takes certificates and Kerberos, and no passwords. */
@Tag("slow")
class ConsoleListenerIT {
    @AutoClose
    private final Node node = Kdc.SHARED.enrol(User.guardedNode("broker,metrics,console"));

    private final String url = "https://localhost:" + node.httpPort();

    private Console with(Certificates own) {
        return Console.at(HttpClient.newBuilder().sslContext(own.context()), url);
    }

    private String curl(Map<String, String> environment, Object... options) {
        return Curl.run(
                        environment,
                        "--header",
                        "x-corvid-console: 1",
                        "--write-out",
                        " %{http_code}",
                        List.of(options))
                .out();
    }

    @Test
    void aCertificateOrATicketOpensASessionThatEndsInTimeAndOnNoOtherCluster() {
        node.set("corvid.http.listener", url)
                .set("corvid.http.authentication", "certificate,kerberos")
                .set("corvid.http.kerberos.keytab", Kdc.SHARED.services())
                .set("corvid.http.kerberos.principal", "HTTP/localhost@" + Kdc.REALM)
                .start();
        Console alice = with(User.ALICE.certificates());
        alice.call("POST login/listener").assertRefused(403, "User:CN=alice has no role");
        assertThat(node.cli("user", "grant", "CN=alice", "administrator")
                        .assertSucceeded()
                        .out())
                .contains("no password");
        node.cli("user", "grant", "kerry", "auditor").assertSucceeded();

        Console.Answer login = alice.call("POST login/listener");
        Console session = alice.withSessionOf(login);
        assertThat(login.header("set-cookie")).contains("Secure");
        session.add("dora", "viewer");
        session.tryLogin("dora", Console.PASSWORD).assertRefused(403, "takes no passwords");
        assertThat(node.process().output()).doesNotContain("/setup#");

        Path cookies = Project.scratch("curl").resolve("cookies");
        String listener = url + "/console/api/login/listener";
        assertThat(curl(Map.of(), "--request", "POST", listener)).endsWith(" 401");
        curl(
                Kdc.SHARED.environment("kerry"),
                "--negotiate",
                "--user",
                ":",
                "--request",
                "POST",
                "--cookie-jar",
                cookies,
                listener);
        assertThat(curl(Map.of(), "--cookie", cookies, url + "/console/api/session"))
                .contains("\"user\":\"kerry\"", "auditor");

        String token = session.headers().get("cookie").split("=")[1];
        Console elsewhere = ConsoleNode.ROOT.with(
                "cookie", ConsoleNode.ROOT.headers().get("cookie").split("=")[0] + "=" + token);
        elsewhere.call("GET session").assertRefused(401);

        assertThat(curl(Map.of(), url + "/metrics"))
                .contains("subject=\"CN=broker\",use=\"http\"")
                .endsWith(" 200");
        node.cli("config", "set", "corvid.metrics.public=false").assertSucceeded();
        assertThat(curl(Map.of(), url + "/metrics")).endsWith(" 401");
        assertThat(alice.send("GET", "/metrics", null).status()).isEqualTo(200);

        node.cli("config", "set", "corvid.console.hosts=https://kafka.example").assertFailedWith("with no scheme");
        node.cli("config", "set", "corvid.console.session.ms=1500").assertSucceeded();
        Console brief = alice.withSessionOf(alice.call("POST login/listener"));
        Poll.eventually().until(() -> brief.call("GET session").status() == 401);
        session.get("session");
    }
}
