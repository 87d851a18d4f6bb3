package io.corvid.serde.schema;

import com.fasterxml.jackson.databind.JsonNode;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** The schema that an application has for a value, before any registry is asked. */
sealed interface OwnSchema {
    /** What the record name strategies use. */
    @Nullable
    String recordName();

    record Avro(Schema schema) implements OwnSchema {
        @Override
        public @Nullable String recordName() {
            return schema.getType() == Schema.Type.RECORD ? schema.getFullName() : null;
        }
    }

    record Json(String text, @Nullable String recordName) implements OwnSchema {
        static Json of(JsonNode schema) {
            return new Json(schema.toString(), schema.path("title").textValue());
        }
    }
}
