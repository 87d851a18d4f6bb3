package io.corvid.mirror.guard;

import io.corvid.registry.model.SchemaId;
import java.io.IOException;
import java.util.Set;

/** Prepares the target for records that have been read. Calls block, and may overlap. Topics are the source's. */
public interface Admission {
    /** Returns once those of the ids that the source's registry knows mean the same on the target. */
    void admitSchemas(String topic, Set<SchemaId> ids) throws IOException;

    /** Returns the most bytes that the target takes, which are at least these. */
    int makeRoom(String topic, int bytes) throws IOException;
}
