package io.corvid.registry.model;

import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One record of the registry's topic. A null value removes. */
public sealed interface Change {
    record OfVersion(Place place, @Nullable Version version) implements Change {
        public static OfVersion put(Version version) {
            return new OfVersion(version.place(), version);
        }
    }

    record OfConfig(Subject scope, @Nullable Config config) implements Change {}

    record OfMode(Subject scope, @Nullable Mode mode) implements Change {}

    record OfContext(String context, boolean exists) implements Change {}

    /** No id up to this one may be given out, although no version may be left that shows it. */
    record OfLastId(String context, int id) implements Change {}

    record OfConsumers(Subject subject, Set<String> consumers) implements Change {}

    record OfProposal(Subject subject, UUID id, @Nullable Proposal proposal) implements Change {}

    /** Only mirrors write these. */
    sealed interface OfMirror extends Change {}

    /** In this topic's records the id is that of another context. */
    record OfMirroredId(String topic, int id, String context) implements OfMirror {}

    /** The default context has passed over these ids, so a mirror may still bring them. */
    record OfSpareIds(int first, int last) implements OfMirror {}

    /** Only other registries write it. */
    record SoftDeletion(Subject subject, int upTo) implements Change {}

    /** Forgets the soft-deleted versions of a scope. Only other registries write it. */
    record Clearing(Subject scope) implements Change {}
}
