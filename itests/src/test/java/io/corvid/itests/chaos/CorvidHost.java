package io.corvid.itests.chaos;

import io.corvid.itests.support.Collector;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Program;
import io.corvid.itests.support.Registry;
import java.net.http.HttpClient;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Corvid with two authorizers, three audit providers and the registry. */
final class CorvidHost extends Host {
    private static final String FEATURES =
            "broker,acl,restricted,audit-log,audit-http,audit-topic,registry,metrics,console";

    final Node node;
    final Registry registry;

    private final History history;
    private String[] flags = {};

    CorvidHost(int id, Collector collector, History history) {
        super(id);
        this.history = history;
        String url = "https://" + address() + ":8081";
        node = collector.receiveFrom(new Node(properties)
                .untuned()
                .withData(disk.data())
                .set("corvid.features", FEATURES)
                .set("corvid.node.principals", PRINCIPAL)
                .set("corvid.http.listener", "https://" + address() + ":8080")
                .set("corvid.http.authentication", "certificate")
                .set("corvid.registry.listener", url)
                .set("corvid.registry.authentication", "certificate"));
        registry = new Registry(https(), url, Map.of("content-type", "application/json"));
    }

    private static HttpClient https() {
        return HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .connectTimeout(Duration.ofSeconds(2))
                .sslContext(Testbed.OPERATOR.certificates().context())
                .build();
    }

    @Override
    void format(String clusterId) {
        node.set("corvid.cluster.id", clusterId);
        flags = new String[] {"--bootstrap"};
    }

    @Override
    void launchThrough(List<?> wrapper) {
        node.through(wrapper).launch(flags);
        flags = new String[0];
    }

    @Override
    boolean isReady() {
        return process().output().contains("Corvid is ready");
    }

    @Override
    void stopInTurn() {
        awaitItsTurn();
        node.stop();
    }

    void awaitItsTurn() {
        node.cli("cluster", "health", "--may-stop", "--wait", 120).assertSucceeded();
    }

    /** Replaces a bundle by another build of it. */
    void swap(String artifact, Path jar) {
        node.cli("bundle", "install", jar).assertSucceeded();
        history.change(new Change("bundle.install", "io.corvid." + artifact.replace('-', '.')))
                .acknowledge();
    }

    @Override
    Program process() {
        return node.process();
    }
}
