package io.corvid.broker.engine.cluster;

import io.corvid.api.cluster.Watch;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads, changes and follows Corvid's own keys among the cluster-wide settings. */
public record ClusterSettings(MetadataFeed feed, Writer writer) {
    /** Stores changes for the whole cluster. */
    public interface Writer {
        /** A null value deletes its key. All change together, or none. */
        void change(Map<String, @Nullable String> settings) throws IOException;
    }

    public Map<String, String> current() {
        return InternalSettings.in(feed.image());
    }

    /** A null value deletes its key. All change together, or none. */
    public void change(Map<String, @Nullable String> settings) throws IOException {
        writer.change(settings);
    }

    /** Returns whether this node saw them to be so in time. */
    public boolean await(Predicate<Map<String, String>> condition, Duration limit) {
        try {
            feed.await(image -> condition.test(InternalSettings.in(image)), limit);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return condition.test(current());
    }

    /** The listener gets an empty text while the key is not set. */
    public Watch watch(String key, Consumer<String> listener) {
        return feed.watch(image -> InternalSettings.in(image).getOrDefault(key, ""), listener);
    }
}
