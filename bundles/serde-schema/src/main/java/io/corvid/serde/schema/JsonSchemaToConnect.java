package io.corvid.serde.schema;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.errors.DataException;
import org.jspecify.annotations.Nullable;

/** A JSON Schema as a Connect schema, if it gives every value one type. */
final class JsonSchemaToConnect {
    private static final int DEEPEST = 100;

    /** A part of a schema, with the document that its local references mean. */
    private record Place(JsonNode node, JsonNode document, int depth) {
        Place at(JsonNode inner) {
            return new Place(inner, document, depth + 1);
        }
    }

    private final Map<String, JsonNode> referenced = new HashMap<>();
    private int types;

    private JsonSchemaToConnect(Map<String, String> texts) {
        texts.forEach((name, text) -> referenced.put(name, JsonCodec.tree(text)));
    }

    /** Null, which to Connect means data without a schema, if it has no such type. */
    static @Nullable Schema schema(String text, Map<String, String> referenced) {
        JsonNode document = JsonCodec.tree(text);
        try {
            return new JsonSchemaToConnect(referenced)
                    .builder(new Place(document, document, 0))
                    .build();
        } catch (DataException untyped) {
            return null;
        }
    }

    private SchemaBuilder builder(Place place) {
        JsonNode node = place.node();
        if (++types > AvroToConnect.MOST_TYPES || place.depth() > DEEPEST || node.has("allOf")) {
            throw new DataException("It contains itself, or is composed of others");
        }
        SchemaBuilder builder;
        if (node.has("$ref")) {
            builder = builder(target(place, node.get("$ref").asText()));
        } else if (node.has("oneOf") || node.has("anyOf")) {
            JsonNode branches = node.has("oneOf") ? node.get("oneOf") : node.get("anyOf");
            builder = soleBesideNull(branches, branch -> branch.path("type"), branch -> builder(place.at(branch)));
        } else if (node.path("type").isArray()) {
            builder = soleBesideNull(node.get("type"), type -> type, type -> described(place, type.asText()));
        } else {
            builder = described(place, node.path("type").asText());
        }
        if (node.hasNonNull("default") && builder.defaultValue() == null && ConnectTypes.takesDefault(builder)) {
            builder.defaultValue(JsonToConnect.value(builder, node.get("default")));
        }
        return builder;
    }

    private Place target(Place from, String reference) {
        String[] parts = reference.split("#", 2);
        JsonNode document = parts[0].isEmpty() ? from.document() : referenced.get(parts[0]);
        String pointer = parts.length == 1 ? "" : parts[1];
        if (document == null || !(pointer.isEmpty() || pointer.startsWith("/"))) {
            throw new DataException("It refers to an id");
        }
        return new Place(document.at(pointer), document, from.depth() + 1);
    }

    private static SchemaBuilder soleBesideNull(
            JsonNode choices, UnaryOperator<JsonNode> typeOf, Function<JsonNode, SchemaBuilder> build) {
        List<JsonNode> others = choices.valueStream()
                .filter(choice -> !typeOf.apply(choice).asText().equals("null"))
                .toList();
        if (others.size() != 1) {
            throw new DataException("It has several types");
        }
        SchemaBuilder builder = build.apply(others.get(0));
        return choices.size() > 1 ? builder.optional() : builder;
    }

    private SchemaBuilder described(Place place, String type) {
        JsonNode node = place.node();
        SchemaBuilder builder = typed(place, type)
                .name(node.path("title").textValue())
                .doc(node.path("description").textValue());
        ConnectTypes.restore(
                builder,
                node.path(ConnectTypes.VERSION).numberValue(),
                node.has(ConnectTypes.PARAMETERS)
                        ? JsonToConnect.value(null, node.get(ConnectTypes.PARAMETERS))
                        : null);
        return builder;
    }

    private SchemaBuilder typed(Place place, String type) {
        String exact = place.node().path(ConnectTypes.TYPE).asText();
        if (exact.matches("int(8|16|32|64)|float(32|64)|bytes")) {
            return SchemaBuilder.type(Schema.Type.valueOf(exact.toUpperCase(Locale.ROOT)));
        }
        return switch (type) {
            case "object" -> object(place);
            case "array" -> {
                Schema item = builder(place.at(place.node().path("items"))).build();
                yield exact.equals("map")
                        ? SchemaBuilder.map(
                                item.field("key").schema(), item.field("value").schema())
                        : SchemaBuilder.array(item);
            }
            case "string" -> SchemaBuilder.string();
            case "boolean" -> SchemaBuilder.bool();
            case "integer" -> SchemaBuilder.int64();
            case "number" -> SchemaBuilder.float64();
            default -> throw new DataException("It has no type");
        };
    }

    private SchemaBuilder object(Place place) {
        JsonNode node = place.node();
        if (!node.has("properties")) {
            return SchemaBuilder.map(
                    Schema.STRING_SCHEMA,
                    builder(place.at(node.path("additionalProperties"))).build());
        }
        Set<String> required =
                node.path("required").valueStream().map(JsonNode::asText).collect(Collectors.toSet());
        SchemaBuilder struct = SchemaBuilder.struct();
        // Normalising a schema sorts its properties.
        node.get("properties")
                .propertyStream()
                .sorted(Comparator.comparingInt(
                        property -> property.getValue().path("connect.index").asInt()))
                .forEach(property -> {
                    SchemaBuilder field = builder(place.at(property.getValue()));
                    boolean mayLack = !required.contains(property.getKey()) && field.defaultValue() == null;
                    struct.field(property.getKey(), (mayLack ? field.optional() : field).build());
                });
        return struct;
    }
}
