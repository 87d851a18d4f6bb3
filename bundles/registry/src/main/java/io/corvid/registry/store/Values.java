package io.corvid.registry.store;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.corvid.registry.model.Change;
import io.corvid.registry.model.Content;
import io.corvid.registry.model.Digests;
import io.corvid.registry.model.Json;
import io.corvid.registry.model.Proposal;
import io.corvid.registry.model.Subject;
import io.corvid.registry.model.Version;
import java.util.Optional;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The value of each change that Corvid makes. */
final class Values {
    /** The version of Corvid's own records. The others are in the format that registries share. */
    static final int FORMAT = 1;

    private Values() {}

    /** Null for a tombstone. */
    static byte @Nullable [] of(Change change) {
        return fields(change).map(Json::bytes).orElse(null);
    }

    private static Optional<ObjectNode> fields(Change change) {
        if (change instanceof Change.OfVersion of) {
            return Optional.ofNullable(of.version()).map(Values::of);
        } else if (change instanceof Change.OfConfig of) {
            return Optional.ofNullable(of.config())
                    .map(config -> about(of.scope()).setAll(Json.MAPPER.<ObjectNode>valueToTree(config)));
        } else if (change instanceof Change.OfMode of) {
            return Optional.ofNullable(of.mode()).map(mode -> about(of.scope()).put("mode", mode.name()));
        } else if (change instanceof Change.OfContext of) {
            return Optional.of(Json.object().put("tenant", "default").put("context", of.context()))
                    .filter(value -> of.exists());
        } else if (change instanceof Change.OfLastId of) {
            return Optional.of(own().put("id", of.id()));
        } else if (change instanceof Change.OfConsumers of) {
            return Optional.of(Json.put(own(), "consumers", new TreeSet<>(of.consumers())))
                    .filter(value -> value.has("consumers"));
        } else if (change instanceof Change.OfProposal of) {
            return Optional.ofNullable(of.proposal()).map(Values::of);
        } else if (change instanceof Change.OfMirroredId of) {
            return Optional.of(own().put("context", of.context()));
        } else if (change instanceof Change.OfSpareIds of) {
            return Optional.of(own().put("last", of.last()));
        }
        throw new IllegalArgumentException("Only other registries write " + change);
    }

    private static ObjectNode of(Version version) {
        ObjectNode value =
                about(version.subject()).put("version", version.number()).put("id", version.id());
        version.content().writeTo(value);
        if (version.content().type().equals(Content.DEFAULT_TYPE)) {
            value.remove("schemaType");
        }
        if (!version.guid().equals(version.content().fingerprint())) {
            value.put("md5", Digests.bytesOf(version.guid()));
        }
        return value.put("deleted", version.deleted());
    }

    private static ObjectNode of(Proposal proposal) {
        ObjectNode value = own().put("digest", proposal.digest())
                .put("proposer", proposal.proposer())
                .put("ts", proposal.timestamp());
        Json.put(value, "approvals", proposal.approvals());
        Json.put(value, "rejections", proposal.rejections());
        return proposal.content().writeTo(value);
    }

    private static ObjectNode about(Subject subject) {
        return Keys.about(Json.object(), subject);
    }

    private static ObjectNode own() {
        return Json.object().put("format", FORMAT);
    }
}
