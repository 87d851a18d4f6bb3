package io.corvid.registry.json;

import com.fasterxml.jackson.databind.JsonNode;
import io.corvid.registry.format.InvalidSchemaException;
import io.corvid.registry.format.SchemaFormat.Scrutiny;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.PatternSyntaxException;
import org.everit.json.schema.FormatValidator;
import org.everit.json.schema.loader.SpecificationVersion;
import org.jspecify.annotations.Nullable;

/** Turns the documents of one schema into shapes. References wait in a queue, so long chains need no stack. */
final class ShapeReader {
    private static final int MAX_SUBSCHEMAS = 50_000;
    private static final int MAX_PATTERN_CHARACTERS = 100_000;

    private final Documents documents;
    private final Scrutiny scrutiny;
    private final IdentityHashMap<JsonNode, Shape> shapes = new IdentityHashMap<>();
    private final Map<String, BoundedPattern> patterns = new HashMap<>();
    private final List<Shape.Link> links = new ArrayList<>();
    private final Deque<Site> definitions = new ArrayDeque<>();
    private final List<Shape> inOrder = new ArrayList<>();
    private int patternCharacters;

    ShapeReader(Documents documents, Scrutiny scrutiny) {
        this.documents = documents;
        this.scrutiny = scrutiny;
    }

    Shape readAll() throws InvalidSchemaException {
        Shape root = read(documents.root());
        for (int i = 0; i < links.size(); i++) {
            links.get(i).pointAt(read(documents.targetOf(links.get(i).site())));
        }
        Expansion.check(inOrder);
        // Definitions that nothing uses must be well-formed. As in other registries, their references may dangle.
        while (!definitions.isEmpty()) {
            read(definitions.remove());
        }
        return root;
    }

    private Shape read(Site site) throws InvalidSchemaException {
        JsonNode json = site.json();
        Keywords.require(site, json.isObject() || json.isBoolean(), "a schema: an object, true or false");
        Shape shape = shapes.get(json);
        if (shape != null) {
            return shape;
        }
        if (inOrder.size() >= MAX_SUBSCHEMAS) {
            throw site.invalid("is past the limit of " + MAX_SUBSCHEMAS + " subschemas. Share repeated ones by $ref.");
        }
        // A referenced document was accepted when it was registered.
        Keywords keywords = new Keywords(site, isNew(site) ? Scrutiny.NEW : Scrutiny.STORED);
        keywords.checkAnnotations();
        if (isNew(site)) {
            definitions.addAll(Keywords.members(site.at("definitions")));
        }
        shape = keywords.text("$ref") == null ? combined(site, plain(site, keywords)) : link(site);
        if (json.isObject()) { // Jackson has one instance of true and of false.
            shapes.put(json, shape);
        }
        inOrder.add(shape);
        return shape;
    }

    private boolean isNew(Site site) {
        Site parent = site.parent();
        return parent == null ? scrutiny == Scrutiny.NEW && site.name().isEmpty() : isNew(parent);
    }

    private Shape link(Site site) {
        Shape.Link link = new Shape.Link(site);
        links.add(link);
        return link;
    }

    private Shape combined(Site site, Shape.Plain plain) throws InvalidSchemaException {
        List<Shape> parts = new ArrayList<>();
        for (Shape.Combinator combinator : Shape.Combinator.values()) {
            Site list = site.at(combinator.keyword());
            if (list.exists()) {
                boolean filled = !list.json().isEmpty() || !isNew(site);
                Keywords.require(list, list.json().isArray() && filled, "an array of one or more schemas");
                List<Shape> branches = each(list);
                parts.add(new Shape.Combination(site, combinator, branches, distinct(branches)));
            }
        }
        if (parts.isEmpty() || !plain.isUnconstrained()) {
            parts.add(0, plain);
        }
        return parts.size() == 1 ? parts.get(0) : new Shape.Combination(site, Shape.Combinator.ALL_OF, parts, parts);
    }

    private static List<Shape> distinct(List<Shape> branches) {
        Map<String, Shape> byText = new LinkedHashMap<>();
        branches.forEach(
                branch -> byText.putIfAbsent(SchemaText.sorted(branch.site().json()), branch));
        return List.copyOf(byText.values());
    }

    private Shape.Plain plain(Site site, Keywords keywords) throws InvalidSchemaException {
        Map<String, JsonType> values = keywords.values();
        return new Shape.Plain(
                site,
                keywords.types(values),
                values == null ? null : values.keySet(),
                shared(keywords.numbers(), Rules.ForNumbers.NONE),
                shared(strings(site, keywords), Rules.ForStrings.NONE),
                shared(arrays(site, keywords), Rules.ForArrays.NONE),
                shared(objects(site, keywords), Rules.ForObjects.NONE),
                shared(logic(site), Rules.Logic.NONE));
    }

    /** Most schemas have rules for one type at most, and parsed schemas are cached. */
    private static <T> T shared(T rules, T none) {
        return rules.equals(none) ? none : rules;
    }

    private Rules.ForStrings strings(Site site, Keywords keywords) throws InvalidSchemaException {
        Rules.Size length = keywords.size("Length");
        String pattern = keywords.text("pattern");
        String format = keywords.text("format");
        FormatValidator check = format == null ? null : Assertions.format(format, site.draft());
        return new Rules.ForStrings(
                length,
                pattern == null ? null : pattern(site.at("pattern"), pattern),
                check == null ? null : format,
                Assertions.ofStrings(length, check));
    }

    private Rules.ForArrays arrays(Site site, Keywords keywords) throws InvalidSchemaException {
        Rules.Size size = keywords.size("Items");
        Site items = site.at("items");
        boolean tuple = items.json().isArray();
        return new Rules.ForArrays(
                size,
                keywords.flag("uniqueItems"),
                tuple ? each(items) : List.of(),
                optional(tuple ? site.at("additionalItems") : items),
                since(SpecificationVersion.DRAFT_6, site.at("contains")),
                Assertions.ofArrays(size));
    }

    private Rules.ForObjects objects(Site site, Keywords keywords) throws InvalidSchemaException {
        Map<String, Shape> properties = new LinkedHashMap<>();
        for (Site property : Keywords.members(site.at("properties"))) {
            // everit skips an id that was put among the properties, so such schemas are in use.
            if (!property.name().equals(site.draft().idKeyword())
                    || !property.json().isTextual()
                    || isNew(site)) {
                properties.put(property.name(), read(property));
            }
        }
        Map<String, Rules.PatternProperty> byPattern = new LinkedHashMap<>();
        for (Site member : Keywords.members(site.at("patternProperties"))) {
            byPattern.put(member.name(), new Rules.PatternProperty(pattern(member, member.name()), read(member)));
        }
        Rules.Size size = keywords.size("Properties");
        Set<String> required = Keywords.names(site.at("required"));
        Rules.Dependencies dependencies = shared(dependencies(site), Rules.Dependencies.NONE);
        return new Rules.ForObjects(
                size,
                properties,
                byPattern,
                optional(site.at("additionalProperties")),
                required,
                dependencies,
                since(SpecificationVersion.DRAFT_6, site.at("propertyNames")),
                Assertions.ofObjects(size, required, dependencies.names()));
    }

    private Rules.Dependencies dependencies(Site site) throws InvalidSchemaException {
        Map<String, Set<String>> names = new LinkedHashMap<>();
        Map<String, Shape> schemas = new LinkedHashMap<>();
        for (Site dependency : Keywords.members(site.at("dependencies"))) {
            if (dependency.json().isArray()) {
                names.put(dependency.name(), Keywords.names(dependency));
            } else {
                schemas.put(dependency.name(), read(dependency));
            }
        }
        return new Rules.Dependencies(names, schemas);
    }

    private Rules.Logic logic(Site site) throws InvalidSchemaException {
        Shape not = optional(site.at("not"));
        Shape condition = since(SpecificationVersion.DRAFT_7, site.at("if"));
        return condition == null
                ? new Rules.Logic(not, null, null, null)
                : new Rules.Logic(not, condition, optional(site.at("then")), optional(site.at("else")));
    }

    private BoundedPattern pattern(Site site, String source) throws InvalidSchemaException {
        BoundedPattern pattern = patterns.get(source);
        if (pattern == null) {
            try {
                pattern = new BoundedPattern(source);
            } catch (PatternSyntaxException e) {
                throw site.invalid("is not a usable regular expression: " + e.getDescription() + ". Rewrite it.");
            }
            patterns.put(source, pattern);
            patternCharacters += source.length();
        }
        if (patternCharacters > MAX_PATTERN_CHARACTERS) {
            throw site.invalid("takes the patterns past " + MAX_PATTERN_CHARACTERS + " characters in all. Use fewer.");
        }
        return pattern;
    }

    private List<Shape> each(Site list) throws InvalidSchemaException {
        List<Shape> items = new ArrayList<>();
        for (int i = 0; i < list.json().size(); i++) {
            items.add(read(list.at(i)));
        }
        return items;
    }

    private @Nullable Shape optional(Site site) throws InvalidSchemaException {
        return site.exists() ? read(site) : null;
    }

    private @Nullable Shape since(SpecificationVersion draft, Site site) throws InvalidSchemaException {
        return site.draft().isAtLeast(draft) ? optional(site) : null;
    }
}
