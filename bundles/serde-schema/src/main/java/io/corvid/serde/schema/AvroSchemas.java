package io.corvid.serde.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.Map;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericContainer;
import org.apache.avro.generic.GenericData;
import org.jspecify.annotations.Nullable;

/** Avro schemas to and from a registry's texts, and the schemas that values carry. */
final class AvroSchemas {
    private static final Schema STRING = Schema.create(Schema.Type.STRING);
    private static final Schema BYTES = Schema.create(Schema.Type.BYTES);
    private static final Map<Class<?>, Schema> PRIMITIVES = Map.of(
            Boolean.class, Schema.create(Schema.Type.BOOLEAN),
            Integer.class, Schema.create(Schema.Type.INT),
            Long.class, Schema.create(Schema.Type.LONG),
            Float.class, Schema.create(Schema.Type.FLOAT),
            Double.class, Schema.create(Schema.Type.DOUBLE),
            byte[].class, BYTES);

    private AvroSchemas() {}

    /** Null for a value that is neither Avro's nor a primitive. */
    static @Nullable Schema of(Object value) {
        if (value instanceof GenericContainer container) {
            return container.getSchema();
        }
        if (value instanceof CharSequence) {
            return STRING;
        }
        return value instanceof ByteBuffer ? BYTES : PRIMITIVES.get(value.getClass());
    }

    static Schema parse(String text, Collection<String> referenced) {
        return parser(referenced).parse(text);
    }

    /** The types that the referenced texts define are left as names. */
    @SuppressWarnings("deprecation") // Nothing else in Avro leaves types out.
    static String print(Schema schema, Collection<String> referenced) {
        return schema.toString(parser(referenced).getTypes().values(), false);
    }

    /** Drops what Avro's code generator adds to a schema file. */
    static String withoutJavaProperties(String text) {
        JsonNode tree = JsonCodec.tree(text);
        for (JsonNode parent : tree.findParents(GenericData.STRING_PROP)) {
            ((ObjectNode) parent).remove(GenericData.STRING_PROP);
        }
        // The search does not go on below a match, and a map's values may be strings too.
        String rest = tree.toString();
        return tree.findParent(GenericData.STRING_PROP) == null ? rest : withoutJavaProperties(rest);
    }

    /** Lenient, since old registries stored names and defaults that Avro now refuses. */
    private static Schema.Parser parser(Collection<String> referenced) {
        Schema.Parser parser = new Schema.Parser(NameValidator.NO_VALIDATION).setValidateDefaults(false);
        referenced.forEach(parser::parse);
        return parser;
    }
}
