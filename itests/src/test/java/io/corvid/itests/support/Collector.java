package io.corvid.itests.support;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsParameters;
import com.sun.net.httpserver.HttpsServer;
import io.corvid.api.access.NamePattern;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import javax.net.ssl.SSLParameters;

/** An HTTPS collector of audit events, which wants a client certificate and a token. */
public final class Collector implements AutoCloseable {
    public static final String TOKEN = "collector-token";

    private final String host;
    private final Certificates own;
    private final int port = Ports.free();
    private final Queue<JsonNode> events = new ConcurrentLinkedQueue<>();
    private final Queue<Instant> calls = new ConcurrentLinkedQueue<>();
    private volatile Consumer<HttpExchange> refusal;
    private volatile int largestBatch = Integer.MAX_VALUE;
    private HttpsServer server;

    public Collector() {
        this("127.0.0.1");
    }

    public Collector(String host) {
        this.host = host;
        own = Certificates.AUTHORITY.issue("collector", host);
    }

    public Node receiveFrom(Node node) {
        return node.set("corvid.audit.http.url", "https://" + host + ":" + port + "/events")
                .set("corvid.audit.http.token", TOKEN)
                .set("corvid.audit.http.keystore.location", Certificates.CLIENT.keystore())
                .set("corvid.audit.http.keystore.password", Certificates.PASSWORD)
                .set("corvid.audit.http.truststore.type", "pem")
                .set("corvid.audit.http.truststore.location", Certificates.AUTHORITY.certificateFile());
    }

    public Collector start() {
        server = Unchecked.get(() -> HttpsServer.create(new InetSocketAddress(host, port), 0));
        server.setHttpsConfigurator(new HttpsConfigurator(own.context()) {
            @Override
            public void configure(HttpsParameters connection) {
                SSLParameters tls = getSSLContext().getDefaultSSLParameters();
                tls.setNeedClientAuth(true);
                connection.setSSLParameters(tls);
            }
        });
        server.createContext("/events", this::receive);
        server.start();
        return this;
    }

    private void receive(HttpExchange exchange) throws IOException {
        try (exchange) {
            JsonNode batch = new ObjectMapper().readTree(exchange.getRequestBody());
            calls.add(Instant.now());
            Consumer<HttpExchange> once = refusal;
            refusal = null;
            if (once != null) {
                once.accept(exchange);
            } else if (!("Bearer " + TOKEN).equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
                exchange.sendResponseHeaders(401, -1);
            } else if (batch.size() > largestBatch) {
                exchange.sendResponseHeaders(413, -1);
            } else {
                batch.forEach(events::add);
                exchange.sendResponseHeaders(204, -1);
            }
        }
    }

    public void askForAPauseOnce(int seconds) {
        refusal = exchange -> {
            exchange.getResponseHeaders().add("Retry-After", Integer.toString(seconds));
            Unchecked.run(() -> exchange.sendResponseHeaders(429, -1));
        };
    }

    public Collector takingAtMost(int eventsInABatch) {
        largestBatch = eventsInABatch;
        return this;
    }

    public List<JsonNode> events(String type) {
        return events.stream()
                .filter(event -> NamePattern.of(type).matches(event.get("type").asText()))
                .toList();
    }

    public List<String> subjects(String type) {
        return events(type).stream().map(event -> event.get("subject").asText()).toList();
    }

    public List<Instant> calls() {
        return List.copyOf(calls);
    }

    @Override
    public void close() {
        if (server != null) {
            server.stop(0);
        }
    }
}
