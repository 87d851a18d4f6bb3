package io.corvid.registry.rules;

import io.corvid.api.audit.Act;
import io.corvid.registry.format.InvalidSchemaException;
import io.corvid.registry.model.Catalog;
import io.corvid.registry.model.Change;
import io.corvid.registry.model.Content;
import io.corvid.registry.model.Digests;
import io.corvid.registry.model.Json;
import io.corvid.registry.model.Proposal;
import io.corvid.registry.model.Subject;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes a new version wait until each consumer that its subject names has approved it. */
public final class Consent {
    private static final int MOST_CONSUMERS = 200;
    private static final int MOST_PROPOSALS = 20;
    private static final int LONGEST_REASON = 1000;
    private static final int SHORTEST_PREFIX = 8;
    private static final Pattern PRINCIPAL = Pattern.compile("[A-Za-z]{1,32}:\\P{Cc}{1,1000}");

    private final Catalog catalog;
    private final InstantSource clock;
    private final Supplier<UUID> ids;

    public Consent(Catalog catalog, InstantSource clock, Supplier<UUID> ids) {
        this.ids = ids;
        this.catalog = catalog;
        this.clock = clock;
    }

    /** Empty if the schema may be registered. */
    Optional<Resolution<Registration.Result>> await(Subject subject, Content content, String principal) {
        Set<String> consumers = catalog.consumers(subject);
        if (consumers.isEmpty()) {
            return Optional.empty();
        }

        String digest = digestOf(subject, content);
        Optional<Proposal> known = withDigest(subject, digest);
        if (known.isPresent()) {
            List<String> waitingFor = known.get().waitingFor(consumers);
            return waitingFor.isEmpty()
                    ? Optional.empty()
                    : Optional.of(Resolution.unchanged(new Registration.Proposed(known.get(), waitingFor)));
        }
        if (catalog.proposals(subject).size() >= MOST_PROPOSALS) {
            throw new Refusal(
                    Code.NOT_PERMITTED,
                    "Subject " + subject + " can have " + MOST_PROPOSALS + " open proposals. Withdraw one first.");
        }
        Proposal fresh =
                new Proposal(subject, ids.get(), content, digest, principal, clock.millis(), Set.of(), Map.of());
        List<String> waitingFor = fresh.waitingFor(consumers);
        Act act = about(Acts.PROPOSE, fresh).with("schemaType", content.type()).with("waitingFor", waitingFor);
        return Optional.of(
                new Resolution<>(new Registration.Proposed(fresh, waitingFor), List.of(put(fresh)), List.of(act)));
    }

    /** The proposal that registering the content uses up. */
    Optional<Proposal> proposalOf(Subject subject, Content content) {
        return catalog.consumers(subject).isEmpty()
                ? Optional.empty()
                : withDigest(subject, digestOf(subject, content));
    }

    private Optional<Proposal> withDigest(Subject subject, String digest) {
        return catalog.proposals(subject).stream()
                .filter(proposal -> proposal.digest().equals(digest))
                .findAny();
    }

    /** An approval must not outlast a change of what a reference means. */
    private String digestOf(Subject subject, Content content) {
        try {
            byte[] whole = Json.bytes(
                    List.of(content.writeTo(Json.object()), Dependencies.of(content, subject.context(), catalog)));
            return HexFormat.of().formatHex(Digests.of("SHA-256").digest(whole));
        } catch (InvalidSchemaException e) {
            throw Refusal.invalidSchema(e.getMessage());
        }
    }

    /** With none, the subject needs no consent any more, and its proposals go. */
    public Resolution<List<String>> name(Subject subject, List<String> principals) {
        Names.requireSubject(subject);
        Settings.requireWritable(subject, catalog.mode(subject));
        if (!catalog.aliased(subject).equals(subject) && !principals.isEmpty()) {
            throw new Refusal(
                    Code.NOT_PERMITTED, "Subject " + subject + " is an alias. Name the consumers of its target.");
        }
        List<String> named =
                principals.stream().map(Consent::principal).distinct().sorted().toList();
        if (named.size() > MOST_CONSUMERS) {
            throw new Refusal(Code.UNPROCESSABLE, "A subject can name " + MOST_CONSUMERS + " consumers.");
        }
        Set<String> consumers = Set.copyOf(named);
        List<Change> changes = new ArrayList<>();
        for (Proposal proposal : catalog.proposals(subject)) {
            if (consumers.isEmpty()) {
                changes.add(new Change.OfProposal(subject, proposal.id(), null));
            } else if (!proposal.among(consumers).equals(proposal)) {
                changes.add(put(proposal.among(consumers)));
            }
        }
        changes.add(new Change.OfConsumers(subject, consumers));
        List<String> before = catalog.consumers(subject).stream().sorted().toList();
        return new Resolution<>(
                named,
                changes,
                List.of(Acts.CONSUMERS.on(subject).with("consumers", named).with("before", before)));
    }

    private static String principal(String typed) {
        String principal = typed.strip().replaceFirst("(?i)^user:\\s*", "User:");
        if (!PRINCIPAL.matcher(principal).matches()
                || Set.of("User:ANONYMOUS", "User:*").contains(principal)
                || principal.startsWith("OS:")) {
            throw new Refusal(
                    Code.UNPROCESSABLE,
                    "A consumer is one principal that logs in to the registry, such as User:billing.");
        }
        return principal;
    }

    /** For a named consumer, who may change their answer until the version is registered. A null reason approves. */
    public Resolution<Proposal> answer(Subject subject, String id, String principal, @Nullable String reason) {

        if (reason != null && (reason.isBlank() || reason.length() > LONGEST_REASON)) {
            throw new Refusal(Code.UNPROCESSABLE, "Give a reason of 1 to " + LONGEST_REASON + " characters.");
        }
        Proposal answered = find(subject, id).answeredBy(principal, reason);
        Act act = reason == null
                ? about(Acts.APPROVE, answered)
                : about(Acts.REJECT, answered).with("reason", reason);
        return new Resolution<>(
                answered,
                List.of(put(answered)),
                List.of(act.with("waitingFor", answered.waitingFor(catalog.consumers(subject)))));
    }

    public Resolution<Proposal> withdraw(Subject subject, String id) {
        Proposal proposal = find(subject, id);
        return new Resolution<>(
                proposal,
                List.of(new Change.OfProposal(subject, proposal.id(), null)),
                List.of(about(Acts.WITHDRAW, proposal)));
    }

    /** By its id, or by enough of its beginning. */
    private Proposal find(Subject subject, String id) {
        String prefix = id.strip().toLowerCase(Locale.ROOT);
        List<Proposal> found = catalog.proposals(subject).stream()
                .filter(proposal -> proposal.id().toString().startsWith(prefix))
                .toList();
        if (found.size() != 1 || prefix.length() < SHORTEST_PREFIX) {
            throw new Refusal(
                    Code.NO_PROPOSAL,
                    "Subject '" + subject + "' has no such proposal. Give its id, or at least " + SHORTEST_PREFIX
                            + " characters that only it begins with.");
        }
        return found.get(0);
    }

    private static Change put(Proposal proposal) {
        return new Change.OfProposal(proposal.subject(), proposal.id(), proposal);
    }

    private static Act about(Acts kind, Proposal proposal) {
        return kind.on(proposal.subject()).with("proposal", proposal.id().toString());
    }
}
