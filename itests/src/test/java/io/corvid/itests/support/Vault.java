package io.corvid.itests.support;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** A real Vault in memory, which the tests share, on one loopback port with TLS and one without. */
public final class Vault {
    public static final Vault SHARED = new Vault();

    private static final String ROOT = "root";

    private final int port = Ports.free();
    private final int securePort = Ports.free();
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final ObjectMapper json = new ObjectMapper();

    private Vault() {
        Path file =
                Unchecked.get(() -> Files.writeString(Project.scratch("vault").resolve("tls.hcl"), """
                listener "tcp" {
                  address = "127.0.0.1:%d"
                  cluster_address = "127.0.0.1:%d"
                  tls_cert_file = "%s"
                  tls_key_file = "%s"
                }
                """.formatted(
                                securePort,
                                Ports.free(),
                                Certificates.SERVER.certificateFile(),
                                Certificates.SERVER.keyFile())));
        Program server = Program.start(
                Map.of(),
                "vault",
                "server",
                "-dev",
                "-dev-no-store-token",
                "-dev-root-token-id=" + ROOT,
                "-dev-listen-address=127.0.0.1:" + port,
                "-config=" + file);
        Poll.eventually().until(() -> {
            assertThat(server.isAlive()).as(server::output).isTrue();
            return server.output().contains("Root Token");
        });
        write("sys/auth/approle", Map.of("type", "approle"));
        write("sys/mounts/pki", Map.of("type", "pki", "config", Map.of("max_lease_ttl", "720h")));
        write(
                "pki/config/ca",
                Map.of(
                        "pem_bundle",
                        Unchecked.get(() -> Files.readString(
                                Certificates.AUTHORITY.writeKeystore(file.resolveSibling("ca.pem"), "PEM")))));
        write("pki/roles/node", Map.of("allow_any_name", true, "key_type", "ec", "not_before_duration", "1s"));
        write("sys/policies/acl/node", Map.of("policy", """
                path "secret/data/open/*" { capabilities = ["read"] }
                path "teams/old/*" { capabilities = ["read"] }
                path "pki/issue/node" { capabilities = ["update"] }
                """));
    }

    public String address() {
        return "http://127.0.0.1:" + port;
    }

    public String secureAddress() {
        return "https://127.0.0.1:" + securePort;
    }

    /** For Vault's own command line, as its administrator. */
    public Map<String, String> environment() {
        return Map.of("VAULT_ADDR", address(), "VAULT_TOKEN", ROOT);
    }

    /** Calls the API as the administrator. */
    public JsonNode write(String path, Map<String, ?> values) {
        return Unchecked.get(() -> {
            HttpResponse<String> response = http.send(
                    HttpRequest.newBuilder(URI.create(address() + "/v1/" + path))
                            .header("X-Vault-Token", ROOT)
                            .POST(HttpRequest.BodyPublishers.ofString(json.writeValueAsString(values)))
                            .build(),
                    HttpResponse.BodyHandlers.ofString());
            assertThat(response.statusCode()).as(response::body).isLessThan(300);
            return json.readTree(response.body());
        });
    }

    /** Stores a secret below {@code secret/}. The policy {@code node} may read those below {@code open/}. */
    public void put(String path, Map<String, String> fields) {
        write("secret/data/" + path, Map.of("data", fields));
    }

    /** Makes a role with the policy {@code node}, and returns the settings that log in with it. */
    public Map<String, String> role(String name, Map<String, String> options) {
        Map<String, String> role = new HashMap<>(options);
        role.put("token_policies", "node");
        write("auth/approle/role/" + name, role);
        write("auth/approle/role/" + name + "/role-id", Map.of("role_id", name));
        return Map.of(
                "role.id",
                name,
                "secret.id",
                write("auth/approle/role/" + name + "/secret-id", Map.of())
                        .at("/data/secret_id")
                        .asText());
    }

    /** Lets the node log in with a new role, whose secret it keeps encrypted. Returns that secret. */
    public String enrol(Node node, String address, Map<String, String> roleOptions) {
        Map<String, String> login = role(Clients.uniqueName(), roleOptions);
        node.set("corvid.vault.address", address)
                .set("corvid.vault.truststore.type", "PEM")
                .set("corvid.vault.truststore.location", Certificates.AUTHORITY.certificateFile())
                .set("corvid.vault.role.id", login.get("role.id"))
                .set("corvid.vault.secret.id", node.encrypt(login.get("secret.id")));
        return login.get("secret.id");
    }
}
