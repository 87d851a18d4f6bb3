package io.corvid.registry.avro;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Sorts the aliases and properties of a text that Avro printed, and drops the empty docs of its types. The rest stays
 * where Avro puts it, so that Avro prints the result unchanged.
 */
final class NormalForm {
    private static final List<String> TYPE_KEYS =
            List.of("type", "name", "namespace", "doc", "fields", "symbols", "size", "items", "values");
    private static final List<String> FIELD_KEYS = List.of("name", "type", "doc", "default", "order", "aliases");
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private NormalForm() {}

    static String of(String printed) {
        return type(SchemaJson.readPrinted(printed), "").toString();
    }

    private static JsonNode type(JsonNode type, String outerNamespace) {
        if (type.isArray()) {
            ArrayNode union = NODES.arrayNode();
            type.forEach(branch -> union.add(type(branch, outerNamespace)));
            return union;
        }
        if (!(type instanceof ObjectNode rest)) {
            return type;
        }
        String namespace = rest.path("namespace").asText(outerNamespace);
        if (rest.path("doc").asText().isEmpty()) {
            rest.remove("doc");
        }
        JsonNode aliases = rest.remove("aliases");
        ObjectNode normal = take(rest, TYPE_KEYS);
        if (normal.has("symbols")) {
            normal.setAll(take(rest, List.of("default")));
        }
        for (String key : List.of("items", "values")) {
            if (normal.has(key)) {
                normal.set(key, type(normal.get(key), namespace));
            }
        }
        if (normal.get("fields") instanceof ArrayNode fields) {
            for (int i = 0; i < fields.size(); i++) {
                fields.set(i, field((ObjectNode) fields.get(i), namespace));
            }
        }
        normal.setAll(sortedObject(rest));
        return aliases == null ? normal : normal.set("aliases", sortedNames(aliases, namespace));
    }

    private static JsonNode field(ObjectNode rest, String namespace) {
        ObjectNode normal = take(rest, FIELD_KEYS);
        normal.set("type", type(normal.get("type"), namespace));
        if (normal.has("default")) {
            normal.set("default", sorted(normal.get("default")));
        }
        if (normal.has("aliases")) {
            normal.set("aliases", sortedNames(normal.get("aliases"), ""));
        }
        return normal.setAll(sortedObject(rest));
    }

    private static ObjectNode take(ObjectNode source, List<String> keys) {
        ObjectNode taken = NODES.objectNode();
        for (String key : keys) {
            if (source.has(key)) {
                taken.set(key, source.remove(key));
            }
        }
        return taken;
    }

    private static JsonNode sortedNames(JsonNode names, String namespace) {
        Map<String, JsonNode> byFullName = new TreeMap<>();
        for (JsonNode name : names) {
            boolean full = namespace.isEmpty() || name.asText().contains(".");
            byFullName.put(full ? name.asText() : namespace + "." + name.asText(), name);
        }
        return NODES.arrayNode().addAll(byFullName.values());
    }

    private static JsonNode sorted(JsonNode value) {
        if (value.isArray()) {
            ArrayNode array = NODES.arrayNode();
            value.forEach(item -> array.add(sorted(item)));
            return array;
        }
        return value.isObject() ? sortedObject(value) : value;
    }

    private static ObjectNode sortedObject(JsonNode object) {
        Map<String, JsonNode> members = new TreeMap<>();
        object.forEachEntry((key, value) -> members.put(key, sorted(value)));
        return new ObjectNode(NODES, members);
    }
}
