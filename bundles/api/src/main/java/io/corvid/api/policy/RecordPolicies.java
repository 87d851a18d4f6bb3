package io.corvid.api.policy;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/** Puts record policies on topics, for a service that audits its own changes. It is thread-safe, and calls block. */
@ProviderType
public interface RecordPolicies {
    /**
     * Replaces a topic's policies for the whole cluster.
     *
     * @param policies with their options, as {@code corvid policy list} prints them: {@code schema,traced keys=true}.
     *     Null takes them off
     * @throws IOException if they are malformed, or were not stored
     */
    void assign(String topic, @Nullable String policies) throws IOException;
}
