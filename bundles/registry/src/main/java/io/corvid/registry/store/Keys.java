package io.corvid.registry.store;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.corvid.registry.model.Change;
import io.corvid.registry.model.Json;
import io.corvid.registry.model.Subject;

/** The key of each change. Compaction compares bytes, so the order of the fields is that of other registries. */
final class Keys {
    /** In the keys of Corvid's own records, which other registries take for no-ops. */
    static final String OWN = "corvid";

    static final byte[] NOOP = Json.bytes(typed("NOOP").put("magic", 0));

    private Keys() {}

    static byte[] of(Change change) {
        return Json.bytes(fields(change).put("magic", change instanceof Change.OfVersion ? 1 : 0));
    }

    private static ObjectNode fields(Change change) {
        if (change instanceof Change.OfVersion of) {
            return about(typed("SCHEMA"), of.place().subject())
                    .put("version", of.place().number());
        } else if (change instanceof Change.OfConfig of) {
            return about(typed("CONFIG"), of.scope());
        } else if (change instanceof Change.OfMode of) {
            return about(typed("MODE"), of.scope());
        } else if (change instanceof Change.OfContext of) {
            return typed("CONTEXT").put("tenant", "default").put("context", of.context());
        } else if (change instanceof Change.OfLastId of) {
            return own("last-id").put("context", of.context());
        } else if (change instanceof Change.OfConsumers of) {
            return about(own("consumers"), of.subject());
        } else if (change instanceof Change.OfProposal of) {
            return about(own("proposal"), of.subject()).put("proposal", of.id().toString());
        } else if (change instanceof Change.OfMirroredId of) {
            return own("mirrored-id").put("topic", of.topic()).put("id", of.id());
        } else if (change instanceof Change.OfSpareIds of) {
            return own("spare-ids").put("first", of.first());
        } else if (change instanceof Change.SoftDeletion of) {
            return about(typed("DELETE_SUBJECT"), of.subject());
        }
        return about(typed("CLEAR_SUBJECT"), ((Change.Clearing) change).scope());
    }

    private static ObjectNode typed(String type) {
        return Json.object().put("keytype", type);
    }

    private static ObjectNode own(String kind) {
        return typed("NOOP").put(OWN, kind);
    }

    /** The top level has no subject. */
    static ObjectNode about(ObjectNode json, Subject subject) {
        return subject.equals(Subject.TOP_LEVEL) ? json : json.put("subject", subject.toString());
    }
}
