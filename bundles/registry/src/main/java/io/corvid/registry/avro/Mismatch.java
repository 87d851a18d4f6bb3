package io.corvid.registry.avro;

import org.apache.avro.Schema;

/** A place where a reader's type does not suit a writer's. */
final class Mismatch {
    /** The first six are Avro's own {@code SchemaIncompatibilityType}. */
    enum Rule {
        NAME_MISMATCH,
        FIXED_SIZE_MISMATCH,
        MISSING_ENUM_SYMBOLS,
        READER_FIELD_MISSING_DEFAULT_VALUE,
        TYPE_MISMATCH,
        MISSING_UNION_BRANCH,
        AMBIGUOUS_FIELD_ALIAS,
        COMPARISON_TOO_COMPLEX,
        LOGICAL_TYPE_CHANGED
    }

    // Not a record, whose hash code would walk both schemas.
    final Rule rule;
    final Place place;
    final Schema reader;
    final Schema writer;

    Mismatch(Rule rule, Place place, Schema reader, Schema writer) {
        this.rule = rule;
        this.place = place;
        this.reader = reader;
        this.writer = writer;
    }

    /** Otherwise the data is read, but may mean something else. */
    boolean preventsReading() {
        return rule != Rule.LOGICAL_TYPE_CHANGED;
    }
}
