package io.corvid.registry.avro;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.corvid.registry.format.SchemaFormat.Scrutiny;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.avro.NameValidator;

/**
 * Looks a text over before Avro's parser does, which sets no limits and does not say where a mistake is. It also
 * respells what only older parsers took.
 */
final class Syntax {
    private static final Set<String> PRIMITIVES =
            Set.of("null", "boolean", "int", "long", "float", "double", "bytes", "string");
    private static final Set<String> ORDERS = Set.of("ascending", "descending", "ignore");
    private static final Set<String> NESTING_KEYS = Set.of("type", "fields", "items", "values");

    /** Since 1.12, Avro's parser copies the properties of these, and fails at a whole number beyond a long. */
    private static final Set<String> COPIED_KINDS = Set.of("record", "error", "array", "map");

    private final boolean strict;
    private final Allowance allowance;

    Syntax(Scrutiny scrutiny, Allowance allowance) {
        this.strict = scrutiny == Scrutiny.NEW;
        this.allowance = allowance;
    }

    /** Returns the text to give to Avro. */
    String check(String text) {
        return type(SchemaJson.read(text, allowance), "", Place.TOP, 0).toString();
    }

    private JsonNode type(JsonNode type, String namespace, Place place, int depth) {
        Allowance.checkDepth(depth, place);
        if (type instanceof ObjectNode definition) {
            return definition(definition, namespace, place, depth);
        }
        if (type instanceof ArrayNode union) {
            for (int i = 0; i < union.size(); i++) {
                if (union.get(i).isArray()) {
                    throw new SchemaFault(place, "a union holds another union. Merge the two.");
                }
                union.set(i, type(union.get(i), namespace, place, depth + 1));
            }
        } else if (!type.isTextual()) {
            throw new SchemaFault(place, "a type is missing. Give its name in quotes, an object, or a union's array.");
        } else if (!PRIMITIVES.contains(type.asText())) {
            allowance.spendCharacters(namespace.length());
        }
        return type;
    }

    private JsonNode definition(ObjectNode type, String namespace, Place place, int depth) {
        String kind = require(type, "type", JsonNode::isTextual, "a string such as \"record\"", place)
                .asText();
        switch (kind) {
            case "record", "error", "enum", "fixed" -> named(type, namespace, place, depth);
            case "array" -> type.set("items", inner(type, "items", namespace, place.items(), depth));
            case "map" -> type.set("values", inner(type, "values", namespace, place.values(), depth));
            default -> {
                if (!PRIMITIVES.contains(kind)) {
                    if (strict) {
                        throw new SchemaFault(
                                place,
                                Place.quote(kind) + " is not a kind of type. Use a primitive, "
                                        + "record, enum, array, map or fixed, or refer to a type by its bare name.");
                    }
                    // Up to 1.11, Avro took {"type":"Name"} for "Name".
                    return type(type.get("type"), namespace, place, depth);
                }
            }
        }
        attributes(type, place, strict && COPIED_KINDS.contains(kind));
        return type;
    }

    private JsonNode inner(JsonNode owner, String key, String namespace, Place place, int depth) {
        return type(require(owner, key, node -> !node.isMissingNode(), "a type", place), namespace, place, depth + 1);
    }

    private void named(ObjectNode type, String outerNamespace, Place outer, int depth) {
        String name =
                require(type, "name", JsonNode::isTextual, "a string", outer).asText();
        int dot = name.lastIndexOf('.');
        String namespace =
                type.path("namespace").isTextual() ? type.get("namespace").asText() : outerNamespace;
        namespace = dot < 0 ? namespace : name.substring(0, dot);
        Place place = outer.type(name.substring(dot + 1));
        for (int i = 0; i <= type.path("aliases").size(); i++) {
            allowance.spendCharacters(namespace.length());
        }
        checkName(name.substring(dot + 1), "name", place);
        if (strict && !namespace.isEmpty()) {
            for (String part : namespace.split("\\.", -1)) {
                checkName(part, "part of a namespace", place);
            }
        }
        for (JsonNode alias : aliases(type, place)) {
            checkName(alias.asText().substring(alias.asText().lastIndexOf('.') + 1), "alias", place);
        }
        switch (type.get("type").asText()) {
            case "enum" ->
                require(type, "symbols", Syntax::isStrings, "an array of strings", place)
                        .forEach(symbol -> checkName(symbol.asText(), "symbol", place));
            case "fixed" -> require(type, "size", Syntax::isSize, "a number of bytes", place);
            default -> {
                for (JsonNode field : require(type, "fields", JsonNode::isArray, "an array", place)) {
                    field(field, namespace, place, depth);
                }
            }
        }
    }

    private void field(JsonNode field, String namespace, Place record, int depth) {
        String name = require(field, "name", JsonNode::isTextual, "a string in each field", record)
                .asText();
        Place place = record.field(name);
        checkName(name, "name", place);
        JsonNode type = inner(field, "type", namespace, place, depth);
        ((ObjectNode) field).set("type", type);
        aliases(field, place);
        if (field.has("order")) {
            require(field, "order", Syntax::isOrder, "ascending, descending or ignore", place);
        }
        String kind = (type.isObject() ? type.get("type") : type).asText();
        if ((kind.equals("float") || kind.equals("double"))
                && field.path("default").isTextual()) {
            require(field, "default", Syntax::spellsNumber, "a number", place);
        }
        attributes(field, place, false);
    }

    private static JsonNode aliases(JsonNode owner, Place place) {
        return require(owner, "aliases", node -> node.isMissingNode() || isStrings(node), "an array of strings", place);
    }

    private static void attributes(JsonNode owner, Place place, boolean mustFitLong) {
        for (var attribute : owner.properties()) {
            // Where Avro keeps these keys as properties, Jackson's bound on the whole text is enough.
            if (!NESTING_KEYS.contains(attribute.getKey())) {
                value(attribute.getValue(), place, 0, mustFitLong);
            }
        }
    }

    private static void value(JsonNode value, Place place, int depth, boolean mustFitLong) {
        Allowance.checkDepth(depth, place);
        if (mustFitLong && value.isBigInteger()) {
            throw new SchemaFault(
                    place,
                    "a property has a whole number beyond 64 bits, which Avro cannot read there. Put it in quotes.");
        }
        value.forEach(member -> value(member, place, depth + 1, mustFitLong));
    }

    private void checkName(String name, String role, Place place) {
        if (strict && !NameValidator.UTF_VALIDATOR.validate(name).isOK()) {
            throw new SchemaFault(
                    place,
                    Place.quote(name) + " is not a valid " + role
                            + ". Use letters, digits and underscores, and do not start with a digit.");
        }
    }

    private static JsonNode require(JsonNode owner, String key, Predicate<JsonNode> test, String what, Place place) {
        JsonNode value = owner.path(key);
        if (!test.test(value)) {
            String problem = value.isMissingNode() ? "missing" : "not valid";
            throw new SchemaFault(place, "\"" + key + "\" is " + problem + ". It must be " + what + ".");
        }
        return value;
    }

    private static boolean isStrings(JsonNode node) {
        return node.isArray() && node.valueStream().allMatch(JsonNode::isTextual);
    }

    private static boolean isSize(JsonNode node) {
        // Avro's own bound: the longest array of a JVM.
        return node.isInt() && node.intValue() >= 0 && node.intValue() <= Integer.MAX_VALUE - 8;
    }

    private static boolean isOrder(JsonNode node) {
        return ORDERS.contains(node.asText().toLowerCase(Locale.ROOT));
    }

    private static boolean spellsNumber(JsonNode node) {
        try {
            Double.parseDouble(node.asText());
            return true;
        } catch (NumberFormatException e) {
            return false;
        }
    }
}
