package io.corvid.registry.rules;

import io.corvid.api.access.Subjects;
import io.corvid.api.audit.Act;
import io.corvid.registry.format.SchemaFormat.Scrutiny;
import io.corvid.registry.model.Catalog;
import io.corvid.registry.model.Change;
import io.corvid.registry.model.Config;
import io.corvid.registry.model.Content;
import io.corvid.registry.model.Metadata;
import io.corvid.registry.model.Mode;
import io.corvid.registry.model.Place;
import io.corvid.registry.model.Proposal;
import io.corvid.registry.model.Reference;
import io.corvid.registry.model.Subject;
import io.corvid.registry.model.Version;
import io.corvid.registry.rules.Schemas.Candidate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;

/** Decides what registering a schema comes to. */
public final class Registration {
    /** How it ended, short of a refusal. */
    public sealed interface Result {}

    /** The warnings are differences that the level lets pass. */
    public record Registered(Version version, List<Comparison.Finding> warnings) implements Result {}

    public record Proposed(Proposal proposal, List<String> waitingFor) implements Result {}

    private final Catalog catalog;
    private final Schemas schemas;
    private final Lookup lookup;
    private final Compatibility compatibility;
    private final Consent consent;

    public Registration(Catalog catalog, Schemas schemas, Lookup lookup, Compatibility compatibility, Consent consent) {
        this.catalog = catalog;
        this.schemas = schemas;
        this.lookup = lookup;
        this.compatibility = compatibility;
        this.consent = consent;
    }

    /** With {@code force}, compatibility is not checked. */
    public Resolution<Result> register(Subject subject, Draft draft, boolean force, String principal) {
        Names.requireSubject(subject);
        Mode mode = catalog.mode(subject);
        Optional<Version> latest = catalog.latest(subject);
        Predicate<Version> eligible = version -> version.isLive() && fits(version, draft, mode, latest);
        Optional<Version> known = lookup.find(subject, draft, eligible);
        if (known.isPresent()) {
            return Resolution.unchanged(new Registered(known.get(), List.of()));
        }
        requireMode(subject, mode, draft);
        requireOwn(subject);
        if (mode == Mode.IMPORT) {
            return store(imported(subject, draft), List.of(), principal, Map.of("imported", true));
        }

        Config config = catalog.config(subject);
        boolean normalize = draft.normalize() || config.normalizes();
        Candidate candidate = schemas.prepare(
                inherit(draft.content(), latest, config),
                subject.context(),
                normalize,
                config.validatesNewSchemas() ? Scrutiny.NEW : Scrutiny.STORED);
        known = lookup.find(subject, candidate, normalize, eligible);
        if (known.isPresent()) {
            return Resolution.unchanged(new Registered(known.get(), List.of()));
        }
        requireLiveTargets(candidate.content(), subject.context());
        List<Comparison.Finding> warnings = force ? List.of() : requireCompatible(subject, candidate, config);
        return store(
                numbered(subject, draft, candidate.content()),
                warnings,
                principal,
                force ? Map.of("forced", true) : Map.of());
    }

    private static boolean fits(Version version, Draft draft, Mode mode, Optional<Version> latest) {
        if (draft.id() > 0 && draft.id() != version.id()) {
            return false;
        }
        if (draft.version() == Reference.LATEST) {
            return latest.filter(version::equals).isPresent();
        }
        return mode != Mode.IMPORT || draft.version() <= 0 || draft.version() == version.number();
    }

    private static void requireMode(Subject subject, Mode mode, Draft draft) {
        Settings.requireWritable(subject, mode);
        if (mode == Mode.IMPORT && draft.id() <= 0) {
            throw new Refusal(
                    Code.NOT_PERMITTED,
                    "Subject " + subject + " is in import mode. Give the schema's id, or set the mode READWRITE.");
        }
        if (mode != Mode.IMPORT && draft.id() > 0) {
            throw new Refusal(
                    Code.NOT_PERMITTED,
                    "Subject " + subject + " is not in import mode. Leave out the id, or set the mode IMPORT.");
        }
    }

    /** Otherwise a mirror's context would be a way round the compatibility and the consent of the plain subject. */
    private void requireOwn(Subject subject) {
        Subject plain = new Subject(Subject.DEFAULT_CONTEXT, subject.name());
        if (catalog.mirrors().owns(subject.context()) && !catalog.aliased(plain).equals(subject)) {
            throw new Refusal(
                    Code.NOT_PERMITTED,
                    "The context " + subject.context() + " belongs to a mirror. Register under " + plain + ".");
        }
    }

    /** Fills in what a request leaves out from the latest version, and adds the config's metadata. */
    static Content inherit(Content given, Optional<Version> latest, Config config) {
        Content content = given;
        if (given.text().isBlank()) {
            Content last = latest.orElseThrow(
                            () -> Refusal.invalidSchema("it is empty. Give its text in the field \"schema\"."))
                    .content();
            content = new Content(last.type(), last.text(), last.references(), given.metadata(), null);
        }
        Metadata own = given.metadata() != null
                ? given.metadata()
                : latest.map(version -> Metadata.unnumbered(version.content().metadata()))
                        .orElse(null);
        return withConfigured(content.withMetadata(own), config);
    }

    static Content withConfigured(Content content, Config config) {
        return content.withMetadata(Metadata.merge(
                Metadata.merge(config.defaultMetadata(), content.metadata()), config.overrideMetadata()));
    }

    private void requireLiveTargets(Content content, String context) {
        for (Reference reference : content.references()) {
            if (catalog.at(reference.target(context)).filter(Version::isLive).isEmpty()) {
                throw Refusal.invalidSchema(Dependencies.missing(reference).getMessage());
            }
        }
    }

    private List<Comparison.Finding> requireCompatible(Subject subject, Candidate candidate, Config config) {
        Comparison comparison = compatibility.test(subject, candidate, config);
        if (!comparison.isCompatible()) {
            throw new Refusal(
                    Code.CONFLICT,
                    "Schema being registered is incompatible with an earlier schema for subject \"" + subject
                            + "\", details: " + comparison.messages(),
                    Map.of("differences", comparison.findings(), "compatibilityLevel", comparison.level()));
        }
        return comparison.findings();
    }

    private Version numbered(Subject subject, Draft draft, Content given) {
        int number = nextNumber(subject);
        if (draft.version() > 0 && draft.version() != number) {
            throw Refusal.invalidSchema(
                    "Version is not one more than previous version. Ask for " + number + ", or for none.");
        }
        Content content =
                draft.version() == 0 ? given : given.withMetadata(Metadata.numbered(given.metadata(), number));
        UUID guid = content.fingerprint();
        if (catalog.withGuid(guid).limit(1).anyMatch(holder -> !holder.content().equals(content))) {
            throw Refusal.invalidSchema(
                    "another schema has its GUID " + guid + ". Change anything in it, such as a description.");
        }
        int id = catalog.withGuid(guid, Subject.scope(subject.context()))
                .filter(holder -> holder.content().equals(content))
                .mapToInt(Version::id)
                .filter(used -> !meansAnother(subject, used))
                .findFirst()
                .orElseGet(() -> after(catalog.lastId(subject.context()), "ids. Use another context"));
        return Version.of(new Place(subject, number), id, content);
    }

    /** Whether mirrored records of the subject's topic carry the id, for a schema of another context. */
    private boolean meansAnother(Subject subject, int id) {
        String context =
                catalog.mirrors().contextsOf(Subjects.topicOf(subject.name())).get(id);
        return context != null && !context.equals(subject.context());
    }

    private int nextNumber(Subject subject) {
        return after(
                catalog.newestFirst(subject).findFirst().map(Version::number).orElse(0),
                "version numbers. Use another subject");
    }

    private static int after(int last, String what) {
        if (last == Integer.MAX_VALUE) {
            throw new Refusal(Code.NOT_PERMITTED, "There are no more " + what + ".");
        }
        return last + 1;
    }

    private Version imported(Subject subject, Draft draft) {
        Content content = schemas.prepare(draft.content(), subject.context(), false, Scrutiny.STORED)
                .content();
        Optional<Version> holder =
                catalog.withId(draft.id(), Subject.scope(subject.context())).findFirst();
        // Another registry may have spelt the same schema differently, and one id has one text.
        if (holder.isPresent() && holder.get().content().equals(draft.content())) {
            content = draft.content();
        } else if (holder.isPresent() && !holder.get().content().equals(content)) {
            throw new Refusal(
                    Code.NOT_PERMITTED,
                    "Overwrite new schema with id " + draft.id() + " is not permitted: that id holds another schema.");
        }
        Place place = new Place(subject, draft.version() > 0 ? draft.version() : nextNumber(subject));
        if (catalog.at(place).filter(taken -> taken.id() != draft.id()).isPresent()) {
            throw new Refusal(
                    Code.NOT_PERMITTED,
                    "Version " + place.number() + " of " + subject
                            + " holds another schema. Delete it permanently first.");
        }
        return Version.of(place, draft.id(), content);
    }

    private Resolution<Result> store(
            Version version, List<Comparison.Finding> warnings, String principal, Map<String, Object> remarks) {
        Subject subject = version.subject();
        Optional<Resolution<Result>> waiting = consent.await(subject, version.content(), principal);
        if (waiting.isPresent()) {
            return waiting.get();
        }
        List<Change> changes = new ArrayList<>();
        if (!catalog.hasContext(subject.context())) {
            changes.add(new Change.OfContext(subject.context(), true));
        }
        changes.add(Change.OfVersion.put(version));
        catalog.withId(version.id(), subject)
                .filter(old -> old.deleted()
                        && old.number() < version.number()
                        && catalog.referrers(old.place()).findAny().isEmpty())
                .forEach(old -> changes.add(new Change.OfVersion(old.place(), null)));
        Act act = Acts.REGISTER
                .on(subject)
                .with("version", version.number())
                .with("id", version.id())
                .with("guid", version.guid().toString())
                .with("schemaType", version.content().type());
        for (Map.Entry<String, Object> remark : remarks.entrySet()) {
            act = act.with(remark.getKey(), remark.getValue());
        }
        Optional<Proposal> approved = consent.proposalOf(subject, version.content());
        if (approved.isPresent()) {
            changes.add(new Change.OfProposal(subject, approved.get().id(), null));
            act = act.with("proposal", approved.get().id().toString())
                    .with("approvedBy", List.copyOf(approved.get().approvals()));
        }
        return new Resolution<>(new Registered(version, warnings), changes, List.of(act));
    }
}
