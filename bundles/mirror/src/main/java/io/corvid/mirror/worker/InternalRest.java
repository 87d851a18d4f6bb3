package io.corvid.mirror.worker;

import io.corvid.mirror.config.FlowSettings;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.connect.mirror.MirrorMakerConfig;
import org.apache.kafka.connect.mirror.SourceAndTarget;
import org.apache.kafka.connect.mirror.rest.MirrorRestServer;
import org.apache.kafka.connect.runtime.Herder;
import org.apache.kafka.connect.runtime.rest.RestClient;
import org.jspecify.annotations.Nullable;

/** MirrorMaker's server for the signed requests between the nodes of one mirror, if the file asks for it. */
public final class InternalRest implements AutoCloseable {
    private final Map<SourceAndTarget, Herder> herders = new ConcurrentHashMap<>();
    private final @Nullable RestClient client;
    private final @Nullable MirrorRestServer server;

    public InternalRest(MirrorMakerConfig file) {
        client = file.enableInternalRest() ? new RestClient(file) : null;
        server = client == null ? null : new MirrorRestServer(file.originals(), client);
        if (server != null) {
            server.initializeServer();
            server.initializeInternalResources(herders);
        }
    }

    public boolean isOn() {
        return server != null;
    }

    @Nullable
    RestClient client() {
        return client;
    }

    /** The herder knows this word. */
    String url() {
        return server == null ? "NOTUSED" : server.advertisedUrl().toString();
    }

    Optional<String> authority() {
        return Optional.ofNullable(server)
                .map(started -> started.advertisedUrl().getAuthority());
    }

    /** Returns how to stop serving it. */
    Runnable serve(FlowSettings flow, Herder herder) {
        SourceAndTarget pair = new SourceAndTarget(flow.source(), flow.target());
        herders.put(pair, herder);
        return () -> herders.remove(pair, herder);
    }

    @Override
    public void close() {
        if (server != null) {
            server.stop();
        }
    }
}
