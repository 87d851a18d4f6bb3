package io.corvid.registry.json;

import com.fasterxml.jackson.databind.JsonNode;
import io.corvid.registry.format.InvalidSchemaException;
import io.corvid.registry.format.SchemaFormat.Scrutiny;
import java.math.BigDecimal;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.everit.json.schema.loader.SpecificationVersion;
import org.jspecify.annotations.Nullable;

/**
 * Reads the keywords of one schema that hold no subschema, and refuses what the meta-schemas do. It lets pass what
 * generators commonly write and has one meaning: repeats in lists, empty lists of names, and either draft's spelling
 * of an exclusive bound.
 */
final class Keywords {
    private static final BigDecimal MAX_SIZE = BigDecimal.valueOf(Integer.MAX_VALUE);

    private final Site site;
    private final boolean strict;

    Keywords(Site site, Scrutiny scrutiny) {
        this.site = site;
        strict = scrutiny == Scrutiny.NEW;
    }

    void checkAnnotations() throws InvalidSchemaException {
        for (String keyword : List.of("$schema", "$id", "title", "description")) {
            if (strict && !site.json().path(keyword).isNull()) {
                text(keyword);
            }
        }
    }

    /** The types that {@code type} names, less those of which {@code enum} and {@code const} allow no value. */
    Set<JsonType> types(@Nullable Map<String, JsonType> values) throws InvalidSchemaException {
        Set<JsonType> declared = declaredTypes();
        if (values == null) {
            return declared;
        }
        Set<JsonType> types = EnumSet.noneOf(JsonType.class);
        values.values().stream().filter(type -> type.isIn(declared)).forEach(types::add);
        return types;
    }

    /** The type of each value that {@code enum} and {@code const} allow, by its identity. */
    @Nullable
    Map<String, JsonType> values() throws InvalidSchemaException {
        Site listed = site.at("enum");
        require(listed, listed.json().isArray(), "an array");
        Map<String, JsonType> values = listed.exists() ? identities(listed.json()) : null;
        JsonNode constant = site.json().get("const");
        if (constant == null || site.draft() == SpecificationVersion.DRAFT_4) {
            return values;
        }
        Map<String, JsonType> only = identities(List.of(constant));
        if (values != null) {
            only.keySet().retainAll(values.keySet());
        }
        return only;
    }

    Rules.ForNumbers numbers() throws InvalidSchemaException {
        Rules.Bound lower = bound("minimum", "exclusiveMinimum", -1);
        Rules.Bound upper = bound("maximum", "exclusiveMaximum", 1);
        BigDecimal step = number("multipleOf");
        if (step != null) {
            require(site.at("multipleOf"), strict ? step.signum() > 0 : step.signum() != 0, "greater than 0");
        }
        return new Rules.ForNumbers(lower, upper, step, Assertions.ofNumbers(lower, upper, step));
    }

    Rules.Size size(String unit) throws InvalidSchemaException {
        return new Rules.Size(count("min" + unit, 0), count("max" + unit, Integer.MAX_VALUE));
    }

    boolean flag(String keyword) throws InvalidSchemaException {
        Site flag = site.at(keyword);
        require(flag, flag.json().isBoolean(), "true or false");
        return flag.json().booleanValue();
    }

    @Nullable
    String text(String keyword) throws InvalidSchemaException {
        Site text = site.at(keyword);
        require(text, text.json().isTextual(), "a string");
        return text.json().textValue();
    }

    /** The strings of an array. */
    static Set<String> names(Site list) throws InvalidSchemaException {
        require(list, list.json().isArray(), "an array of property names");
        Set<String> names = new LinkedHashSet<>();
        for (JsonNode name : list.json()) {
            require(list, name.isTextual(), "an array of property names");
            names.add(name.textValue());
        }
        return names.isEmpty() ? Set.of() : names;
    }

    /** The members of an object. */
    static List<Site> members(Site object) throws InvalidSchemaException {
        require(object, object.json().isObject(), "an object");
        return object.json()
                .propertyStream()
                .map(member -> object.at(member.getKey()))
                .toList();
    }

    /** Refuses a keyword that is there and is not as expected. */
    static void require(Site keyword, boolean met, String expectation) throws InvalidSchemaException {
        if (keyword.exists() && !met) {
            throw keyword.invalid("is " + Site.shortened(keyword.json().toString()) + ". Make it " + expectation + ".");
        }
    }

    private Set<JsonType> declaredTypes() throws InvalidSchemaException {
        Site type = site.at("type");
        if (!type.exists()) {
            return site.json().asBoolean(true) ? JsonType.ALL : Set.of();
        }
        Set<JsonType> types = EnumSet.noneOf(JsonType.class);
        String expectation = "one of " + JsonType.ALL + ", or an array of those";
        for (JsonNode name : type.json().isArray() ? type.json() : List.of(type.json())) {
            Optional<JsonType> named = name.isTextual() ? JsonType.named(name.textValue()) : Optional.empty();
            require(type, named.isPresent(), expectation);
            named.ifPresent(types::add);
        }
        require(type, !strict || !types.isEmpty(), expectation);
        return types;
    }

    private static Map<String, JsonType> identities(Iterable<JsonNode> values) {
        Map<String, JsonType> types = new HashMap<>();
        for (JsonNode json : values) {
            Object value = JsonValues.of(json);
            types.put(JsonValues.identity(value), JsonType.of(value));
        }
        return types;
    }

    private Rules.@Nullable Bound bound(String inclusive, String exclusive, int sign) throws InvalidSchemaException {
        JsonNode flag = site.json().path(exclusive);
        BigDecimal limit = number(inclusive);
        BigDecimal exclusiveLimit = flag.isBoolean() ? null : number(exclusive);
        Rules.Bound bound = limit == null ? null : new Rules.Bound(limit, flag.booleanValue());
        if (exclusiveLimit == null) {
            return bound;
        }
        Rules.Bound other = new Rules.Bound(exclusiveLimit, true);
        return bound == null || bound.covers(other, sign) ? other : bound;
    }

    private int count(String keyword, int absent) throws InvalidSchemaException {
        BigDecimal count = number(keyword);
        if (count == null) {
            return absent;
        }
        boolean whole = count.stripTrailingZeros().scale() <= 0;
        require(site.at(keyword), whole && (!strict || count.signum() >= 0), "a whole number, 0 or more");
        return count.min(MAX_SIZE).max(BigDecimal.ZERO).intValue();
    }

    private @Nullable BigDecimal number(String keyword) throws InvalidSchemaException {
        Site number = site.at(keyword);
        require(number, number.json().isNumber(), "a number");
        return number.exists() ? number.json().decimalValue() : null;
    }
}
