package io.corvid.broker.engine.cluster;

import io.corvid.api.cluster.Documents;
import io.corvid.api.cluster.Watch;
import io.corvid.credentials.guards.DocumentSettings;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keeps documents in the engine's metadata, where every node has them before it can read any topic. */
public record MetadataDocuments(ClusterSettings cluster) implements Documents {
    private static final Duration ARRIVAL_LIMIT = Duration.ofSeconds(10);

    @Override
    public Optional<String> read(String name) throws IOException {
        return DocumentSettings.decode(name, cluster.current());
    }

    @Override
    public void write(String name, String text) throws IOException {
        String key = DocumentSettings.key(name);
        Map<String, @Nullable String> settings = DocumentSettings.replacement(name, text, cluster.current());
        cluster.change(settings);
        cluster.await(now -> Objects.equals(now.get(key), settings.get(key)), ARRIVAL_LIMIT);
    }

    /** The header changes with the text, and is otherwise the very same string from one image to the next. */
    @Override
    public Watch watch(String name, Runnable listener) {
        return cluster.watch(DocumentSettings.key(name), header -> listener.run());
    }
}
