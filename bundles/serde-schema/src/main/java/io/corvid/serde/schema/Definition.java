package io.corvid.serde.schema;

import io.corvid.serde.schema.internal.Reference;
import java.util.List;

/** A schema as a registry takes and serves it. */
record Definition(Language language, String text, List<Reference> references) {
    /** The names are the protocol's. */
    enum Language {
        AVRO,
        JSON
    }
}
