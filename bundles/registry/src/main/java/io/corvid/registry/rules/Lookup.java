package io.corvid.registry.rules;

import io.corvid.registry.format.SchemaFormat.Scrutiny;
import io.corvid.registry.model.Catalog;
import io.corvid.registry.model.Content;
import io.corvid.registry.model.Metadata;
import io.corvid.registry.model.Subject;
import io.corvid.registry.model.Version;
import io.corvid.registry.rules.Schemas.Candidate;
import java.util.Comparator;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;

/** Finds the version of a subject that a request's schema is. */
public final class Lookup {
    private final Catalog catalog;
    private final Schemas schemas;

    public Lookup(Catalog catalog, Schemas schemas) {
        this.catalog = catalog;
        this.schemas = schemas;
    }

    /** Also finds what registering has added the config's metadata to. */
    public Optional<Version> findAsRegistered(Subject subject, Draft draft, Predicate<Version> eligible) {
        return find(subject, draft, eligible).or(() -> {
            Content content = Registration.withConfigured(draft.content(), catalog.config(subject));
            return content.equals(draft.content())
                    ? Optional.empty()
                    : find(subject, new Draft(content, 0, 0, draft.normalize()), eligible);
        });
    }

    /** The newest of the eligible versions that are spelt the same, or else of those that mean the same. */
    Optional<Version> find(Subject subject, Draft draft, Predicate<Version> eligible) {
        Content given = draft.content();
        if (given.text().isBlank()) {
            return Optional.empty();
        }
        // Text that is canonical already needs no parsing, and a format that is not known cannot have any.
        Optional<Version> verbatim = spelt(subject, given, eligible);
        if (verbatim.isPresent() || !schemas.knows(given.type())) {
            return verbatim;
        }
        boolean normalize = draft.normalize() || catalog.config(subject).normalizes();
        return find(
                subject, schemas.prepare(given, subject.context(), normalize, Scrutiny.STORED), normalize, eligible);
    }

    Optional<Version> find(Subject subject, Candidate candidate, boolean normalize, Predicate<Version> eligible) {
        Content content = candidate.content();
        return spelt(subject, content, eligible).or(() -> {
            UUID meaning = Schemas.meaningOf(candidate.schema());
            Metadata metadata = Metadata.unnumbered(content.metadata());
            return catalog.newestFirst(subject)
                    .filter(eligible)
                    .filter(version -> version.content().type().equals(content.type())
                            && Objects.equals(
                                    Metadata.unnumbered(version.content().metadata()), metadata)
                            && refersAlike(content, version.content(), normalize)
                            && meaning.equals(schemas.meaningOf(version)))
                    .findFirst();
        });
    }

    private Optional<Version> spelt(Subject subject, Content content, Predicate<Version> eligible) {
        return catalog.withGuid(content.fingerprint(), subject)
                .filter(version -> eligible.test(version) && version.content().equals(content))
                .max(Comparator.comparing(Version::isLive).thenComparingInt(Version::number));
    }

    /** A request with no references may have written them out. */
    private static boolean refersAlike(Content asked, Content stored, boolean normalize) {
        return asked.references().isEmpty()
                || asked.references().equals(normalize ? Schemas.normalized(stored.references()) : stored.references());
    }
}
