package io.corvid.broker.engine.cluster;

import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.kafka.image.MetadataImage;
import org.jspecify.annotations.Nullable;

/** Something that is read from the cluster-wide settings, and read again only when they change. It is thread-safe. */
public final class SettingsView<T> implements Supplier<T> {
    private record Reading<T>(Object source, T value) {}

    private final MetadataFeed feed;
    private final Function<Map<String, String>, T> reader;
    private volatile @Nullable Reading<T> last;

    public SettingsView(MetadataFeed feed, Function<Map<String, String>, T> reader) {
        this.feed = feed;
        this.reader = reader;
    }

    @Override
    public T get() {
        MetadataImage image = feed.image();
        Object source = image.configs();
        Reading<T> reading = last;
        if (reading == null || reading.source() != source) {
            reading = new Reading<>(source, reader.apply(InternalSettings.in(image)));
            last = reading;
        }
        return reading.value();
    }
}
