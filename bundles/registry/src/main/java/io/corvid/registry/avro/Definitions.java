package io.corvid.registry.avro;

import io.corvid.registry.format.SchemaFormat.Scrutiny;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.avro.NameValidator;
import org.apache.avro.ParseContext;
import org.apache.avro.Schema;

/**
 * The named types that Avro's parser meets in one schema and its references. It links names to their definitions in one
 * pass of bounded depth, where Avro's own context takes a pass for each type, and any depth.
 */
final class Definitions extends ParseContext {
    private final Map<String, Schema> defined = new HashMap<>();
    private final Map<String, Schema> placeholders = new HashMap<>();
    private final Map<String, String> fallbacks = new HashMap<>();
    private final Map<String, Schema> linked = new LinkedHashMap<>();
    private Scrutiny scrutiny = Scrutiny.STORED;

    Definitions() {
        super(NameValidator.NO_VALIDATION);
    }

    void include(String dependency) {
        parser().parseInternal(dependency);
    }

    Schema parse(String text, Scrutiny scrutiny) {
        this.scrutiny = scrutiny;
        return parser().parse(text);
    }

    /** The full names that are defined so far. */
    Set<String> names() {
        return Set.copyOf(defined.keySet());
    }

    /** The named types that the parsed schema uses. */
    List<Schema> linkedTypes() {
        return List.copyOf(linked.values());
    }

    private Schema.Parser parser() {
        return new Schema.Parser(this).setValidateDefaults(false);
    }

    @Override
    public Schema find(String name, String namespace) {
        // The superclass is given no definitions, so it holds the primitives alone.
        if (contains(name)) {
            return super.find(name, namespace);
        }
        String fullName = namespace == null || name.contains(".") ? name : namespace + "." + name;
        Schema known = defined.getOrDefault(fullName, defined.get(name));
        if (known != null) {
            return known;
        }
        if (scrutiny == Scrutiny.STORED) {
            // Up to 1.11, Avro also looked for an enclosing record that has no namespace.
            fallbacks.put(fullName, name);
        }
        return placeholders.computeIfAbsent(fullName, key -> Schema.createRecord(key, null, null, false));
    }

    @Override
    public void put(Schema type) {
        Schema first = defined.putIfAbsent(type.getFullName(), type);
        if (first != null && !first.equals(type)) {
            throw new SchemaFault("The type " + Place.quote(type.getFullName())
                    + " has two definitions. Define it once and use its name elsewhere, or rename one.");
        }
        Schema placeholder = placeholders.remove(type.getFullName());
        if (placeholder != null && type.getType() == Schema.Type.RECORD) {
            // A recursive type may be defined again, with itself where this definition has the placeholder.
            like(type, placeholder)
                    .setFields(type.getFields().stream()
                            .map(field -> new Schema.Field(field, field.schema()))
                            .toList());
        }
    }

    @Override
    public Schema resolve(Schema schema) {
        return link(schema, Place.TOP, 0);
    }

    private Schema link(Schema type, Place place, int depth) {
        Allowance.checkDepth(depth, place);
        return switch (type.getType()) {
            case RECORD, ENUM, FIXED -> linkNamed(definitionOf(type.getFullName(), place), place, depth);
            case ARRAY -> like(type, Schema.createArray(link(type.getElementType(), place.items(), depth + 1)));
            case MAP -> like(type, Schema.createMap(link(type.getValueType(), place.values(), depth + 1)));
            case UNION -> {
                List<Schema> branches = new ArrayList<>();
                for (Schema branch : type.getTypes()) {
                    branches.add(link(branch, place, depth + 1));
                }
                yield Schema.createUnion(branches);
            }
            default -> type;
        };
    }

    private Schema definitionOf(String name, Place place) {
        Schema definition = defined.getOrDefault(name, defined.get(fallbacks.get(name)));
        if (definition == null) {
            throw new SchemaFault(
                    place,
                    "the type " + Place.quote(name)
                            + " is not defined. Correct its name, define it, or add a reference to its schema.");
        }
        return definition;
    }

    private Schema linkNamed(Schema type, Place outer, int depth) {
        Schema known = linked.get(type.getFullName());
        if (known != null) {
            return known;
        }
        if (type.getType() != Schema.Type.RECORD) {
            linked.put(type.getFullName(), type);
            return type;
        }
        Schema record =
                like(type, Schema.createRecord(type.getName(), type.getDoc(), type.getNamespace(), type.isError()));
        type.getAliases().forEach(record::addAlias);
        linked.put(type.getFullName(), record);
        Place place = outer.type(type.getName());
        List<Schema.Field> fields = new ArrayList<>();
        for (Schema.Field field : type.getFields()) {
            fields.add(new Schema.Field(field, link(field.schema(), place.field(field.name()), depth + 1)));
        }
        record.setFields(fields);
        return record;
    }

    private static Schema like(Schema original, Schema copy) {
        copy.addAllProps(original);
        return copy;
    }
}
