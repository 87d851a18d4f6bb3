package io.corvid.registry.rules;

import io.corvid.registry.format.Difference;
import io.corvid.registry.format.ParsedSchema;
import io.corvid.registry.format.SchemaFormat.Scrutiny;
import io.corvid.registry.model.Catalog;
import io.corvid.registry.model.Config;
import io.corvid.registry.model.Content;
import io.corvid.registry.model.Level;
import io.corvid.registry.model.Subject;
import io.corvid.registry.model.Version;
import io.corvid.registry.rules.Comparison.Finding;
import io.corvid.registry.rules.Schemas.Candidate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Applies a subject's compatibility level. */
public final class Compatibility {
    private static final int MOST_FINDINGS = 100;
    private static final String WAY_OUT = "Use a new subject, or set the compatibility level NONE for this one change.";

    private final Catalog catalog;
    private final Schemas schemas;

    public Compatibility(Catalog catalog, Schemas schemas) {
        this.catalog = catalog;
        this.schemas = schemas;
    }

    /** Compares with one version, or if that is null as registration would. */
    public Comparison test(Subject subject, Draft draft, @Nullable Version only) {
        Config config = catalog.config(subject);
        Content given = Registration.inherit(draft.content(), catalog.latest(subject), config);
        Candidate candidate = schemas.prepare(
                given,
                subject.context(),
                draft.normalize() || config.normalizes(),
                config.validatesNewSchemas() ? Scrutiny.NEW : Scrutiny.STORED);
        return only == null ? test(subject, candidate, config) : compare(candidate, Stream.of(only), config);
    }

    Comparison test(Subject subject, Candidate candidate, Config config) {
        Optional<String> group = groupOf(candidate.content(), config);
        Stream<Version> earlier = catalog.newestFirst(subject)
                .filter(version ->
                        version.isLive() && (group.isEmpty() || group.equals(groupOf(version.content(), config))));
        return compare(candidate, config.level().isTransitive() ? earlier : earlier.limit(1), config);
    }

    private static Optional<String> groupOf(Content content, Config config) {
        return Optional.ofNullable(config.compatibilityGroup())
                .flatMap(property -> Optional.ofNullable(content.metadata())
                        .map(metadata -> metadata.properties().get(property)));
    }

    private Comparison compare(Candidate candidate, Stream<Version> earlier, Config config) {
        List<Finding> warnings = new ArrayList<>();
        for (Iterator<Version> versions = earlier.iterator(); config.level() != Level.NONE && versions.hasNext(); ) {
            Version version = versions.next();
            List<Finding> findings = differences(candidate, version, config)
                    .distinct()
                    .sorted(Comparator.comparing(difference -> !difference.breaking()))
                    .limit(MOST_FINDINGS)
                    .map(difference -> new Finding(version, difference))
                    .toList();
            if (findings.stream().anyMatch(Finding::breaking)) {
                return new Comparison(config.level(), findings, version);
            }
            findings.stream().limit(MOST_FINDINGS - warnings.size()).forEach(warnings::add);
        }
        return new Comparison(config.level(), warnings, null);
    }

    private Stream<Difference> differences(Candidate candidate, Version version, Config config) {
        String type = candidate.content().type();
        if (!version.content().type().equals(type)) {
            String what = "The new schema is " + type + ", and the earlier schema is "
                    + version.content().type() + ".";
            return Stream.of(new Difference("SCHEMA_TYPE_CHANGED", "#", what, WAY_OUT, true));
        }
        Schemas.Parse parse = schemas.parse(version);
        ParsedSchema earlier = parse.schema();
        if (earlier == null) {
            String what = "The earlier schema cannot be parsed: " + parse.fault();
            return Stream.of(new Difference("EARLIER_SCHEMA_INVALID", "#", what, WAY_OUT, true));
        }
        return config.level().directions().stream()
                .flatMap(direction -> candidate.schema().differencesFrom(earlier, direction, config.policy()).stream());
    }
}
