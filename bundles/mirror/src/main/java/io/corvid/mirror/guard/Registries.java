package io.corvid.mirror.guard;

import io.corvid.mirror.cluster.Route;
import io.corvid.transfer.guard.SchemaLog;
import java.io.IOException;
import java.util.List;

/** The topics of both clusters' registries. It is thread-safe. */
record Registries(List<String> topics, SchemaLog source, SchemaLog target) implements AutoCloseable {
    private static final String REMEDY = "Check that the mirror may read it, or set corvid.sync.schemas.enabled=false";

    static Registries of(Route route, Internals internals, String sourceTopic, String targetTopic) throws IOException {
        SchemaLog target = internals
                .onTarget()
                .map(own -> new SchemaLog(route.target(), own.access(), targetTopic))
                .orElseGet(() -> new SchemaLog(route.target(), targetTopic));
        return new Registries(List.of(sourceTopic, targetTopic), new SchemaLog(route.source(), sourceTopic), target);
    }

    /** Returns once the catalogs have all that was registered before the call. */
    void catchUp() throws IOException {
        source.catchUp(REMEDY);
        target.catchUp(REMEDY);
    }

    @Override
    public void close() {
        source.close();
        target.close();
    }
}
