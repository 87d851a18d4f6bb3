package io.corvid.api.audit;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What someone did to one resource: the stuff of an audit event. It is immutable. Put no secret in it. */
public final class Act {
    private final String type;
    private final String subject;
    private final Map<String, @Nullable Object> data;

    private Act(String type, String subject, Map<String, @Nullable Object> data) {
        this.type = type;
        this.subject = subject;
        this.data = Collections.unmodifiableMap(data);
    }

    /** Its outcome is unknown until it has {@link #ended}. */
    public static Act of(String type, String subject) {
        Map<String, @Nullable Object> data = new LinkedHashMap<>();
        data.put("principal", "unknown");
        data.put("client", "unknown");
        data.put("outcome", Outcome.UNKNOWN.label());
        data.put("error", null);
        return new Act(type, subject, data);
    }

    /** The client is an address, or the way by which the principal came. */
    public Act by(String principal, String client) {
        return with("principal", principal).with("client", client);
    }

    /** The error is Kafka's name for it, or else a short cause. */
    public Act ended(Outcome outcome, @Nullable String error) {
        return with("outcome", outcome.label()).with("error", error);
    }

    /** Adds a detail: text, a number, a boolean, null, or an immutable list or map of those. */
    public Act with(String key, @Nullable Object value) {
        Map<String, @Nullable Object> more = new LinkedHashMap<>(data);
        more.put(key, value);
        return new Act(type, subject, more);
    }

    /** The same act on a resource that is now known by another name. */
    public Act on(String resource) {
        return new Act(type, resource, data);
    }

    public String type() {
        return type;
    }

    public String subject() {
        return subject;
    }

    public Map<String, @Nullable Object> data() {
        return data;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Act act
                && type.equals(act.type)
                && subject.equals(act.subject)
                && data.equals(act.data);
    }

    @Override
    public int hashCode() {
        return Objects.hash(type, subject, data);
    }

    @Override
    public String toString() {
        return type + " " + subject + " " + data;
    }
}
