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
public final class MetadataDocuments implements Documents {
    private static final Duration ARRIVAL_LIMIT = Duration.ofSeconds(10);

    private final MetadataFeed feed;
    private final ControllerLink controller;

    public MetadataDocuments(MetadataFeed feed, ControllerLink controller) {
        this.feed = feed;
        this.controller = controller;
    }

    @Override
    public Optional<String> read(String name) throws IOException {
        return DocumentSettings.decode(name, InternalSettings.in(feed.image()));
    }

    @Override
    public void write(String name, String text) throws IOException {
        String key = DocumentSettings.key(name);
        Map<String, @Nullable String> settings =
                DocumentSettings.replacement(name, text, InternalSettings.in(feed.image()));
        controller.configure(InternalSettings.CLUSTER_WIDE, settings);
        try {
            feed.await(image -> Objects.equals(InternalSettings.in(image).get(key), settings.get(key)), ARRIVAL_LIMIT);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** The header changes with the text, and is otherwise the very same string from one image to the next. */
    @Override
    public Watch watch(String name, Runnable listener) {
        String key = DocumentSettings.key(name);
        return feed.watch(image -> InternalSettings.in(image).getOrDefault(key, ""), header -> listener.run());
    }
}
