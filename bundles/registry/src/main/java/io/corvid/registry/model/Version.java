package io.corvid.registry.model;

import java.util.UUID;

/**
 * One version of a subject.
 *
 * @param timestamp of its latest record, in milliseconds
 * @param deleted whether it is soft-deleted
 */
public record Version(Place place, int id, UUID guid, Content content, long timestamp, boolean deleted) {
    public static Version of(Place place, int id, Content content) {
        return new Version(place, id, content.fingerprint(), content, 0, false);
    }

    public Subject subject() {
        return place.subject();
    }

    public String context() {
        return place.subject().context();
    }

    public int number() {
        return place.number();
    }

    public boolean isLive() {
        return !deleted;
    }

    public Version softDeleted() {
        return new Version(place, id, guid, content, timestamp, true);
    }
}
