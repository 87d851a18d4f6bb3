package io.corvid.registry.model;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;

/** A name in a schema's text, and the version that defines it. */
public record Reference(String name, String subject, int version) {
    public static final int LATEST = -1;
    public static final Comparator<Reference> NORMAL_ORDER = Comparator.comparing(Reference::subject)
            .thenComparingInt(Reference::version)
            .thenComparing(Reference::name);

    public Reference {
        requireNonNull(name, "a reference needs a name");
        requireNonNull(subject, "a reference needs a subject");
    }

    /** A plain subject is in its referrer's context. */
    public Place target(String context) {
        return new Place(Subject.parse(subject, context), version);
    }
}
