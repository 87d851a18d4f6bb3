package io.corvid.transfer.cluster;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A cluster's answer on one item of several. */
public record Answer<T>(@Nullable T result, @Nullable ClusterException failure) {
    public Optional<T> value() {
        return Optional.ofNullable(result);
    }

    public Optional<ClusterException> trouble() {
        return Optional.ofNullable(failure);
    }
}
