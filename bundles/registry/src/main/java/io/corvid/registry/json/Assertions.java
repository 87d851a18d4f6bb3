package io.corvid.registry.json;

import java.math.BigDecimal;
import java.util.Map;
import java.util.Set;
import org.everit.json.schema.ArraySchema;
import org.everit.json.schema.FormatValidator;
import org.everit.json.schema.NumberSchema;
import org.everit.json.schema.ObjectSchema;
import org.everit.json.schema.Schema;
import org.everit.json.schema.StringSchema;
import org.everit.json.schema.ValidationException;
import org.everit.json.schema.Validator;
import org.everit.json.schema.loader.SchemaLoader;
import org.everit.json.schema.loader.SpecificationVersion;
import org.json.JSONObject;
import org.jspecify.annotations.Nullable;

/** The keywords that judge a value without a subschema or a pattern. everit checks them. */
final class Assertions {
    static final Assertions NONE = new Assertions(null, 0);

    private static final Validator VALIDATOR = Validator.builder().failEarly().build();
    private static final int CALL_COST = 20;
    /** everit reports by exception. */
    private static final int FAILURE_COST = 1000;

    private final @Nullable Schema schema;
    private final long cost;

    private Assertions(@Nullable Schema schema, long cost) {
        this.schema = schema;
        this.cost = cost;
    }

    static Assertions ofNumbers(Rules.@Nullable Bound lower, Rules.@Nullable Bound upper, @Nullable BigDecimal step) {
        if (lower == null && upper == null && step == null) {
            return NONE;
        }
        NumberSchema.Builder number = NumberSchema.builder().multipleOf(step);
        if (lower != null) {
            number.minimum(lower.value()).exclusiveMinimum(lower.exclusive());
        }
        if (upper != null) {
            number.maximum(upper.value()).exclusiveMaximum(upper.exclusive());
        }
        return new Assertions(number.build(), 0);
    }

    static Assertions ofStrings(Rules.Size length, @Nullable FormatValidator format) {
        if (length.equals(Rules.Size.ANY) && format == null) {
            return NONE;
        }
        return new Assertions(
                StringSchema.builder()
                        .minLength(length.min())
                        .maxLength(length.max())
                        .formatValidator(format == null ? FormatValidator.NONE : format)
                        .build(),
                format == null ? 0 : 100);
    }

    static Assertions ofArrays(Rules.Size size) {
        if (size.equals(Rules.Size.ANY)) {
            return NONE;
        }
        return new Assertions(
                ArraySchema.builder().minItems(size.min()).maxItems(size.max()).build(), 0);
    }

    static Assertions ofObjects(Rules.Size size, Set<String> required, Map<String, Set<String>> dependencies) {
        if (size.equals(Rules.Size.ANY) && required.isEmpty() && dependencies.isEmpty()) {
            return NONE;
        }
        ObjectSchema.Builder object =
                ObjectSchema.builder().minProperties(size.min()).maxProperties(size.max());
        required.forEach(object::addRequiredProperty);
        dependencies.forEach((present, names) -> names.forEach(name -> object.propertyDependency(present, name)));
        long names = required.size()
                + dependencies.values().stream().mapToLong(Set::size).sum();
        return new Assertions(object.build(), 2 * names);
    }

    /** The check that a draft has for a format, if any. */
    static @Nullable FormatValidator format(String name, SpecificationVersion draft) {
        SchemaLoader.SchemaLoaderBuilder loader = switch (draft) {
            case DRAFT_4 -> SchemaLoader.builder();
            case DRAFT_6 -> SchemaLoader.builder().draftV6Support();
            case DRAFT_7 -> SchemaLoader.builder().draftV7Support();
        };
        Schema schema = loader.schemaJson(new JSONObject().put("format", name))
                .build()
                .load()
                .build();
        FormatValidator validator = ((StringSchema) schema).getFormatValidator();
        return validator.equals(FormatValidator.NONE) ? null : validator;
    }

    /** The first keyword that the value breaks, if any. */
    @Nullable
    Fault faultIn(Object value, Site site, Budget budget) {
        if (schema == null) {
            return null;
        }
        budget.spend(CALL_COST + cost);
        try {
            VALIDATOR.performValidation(schema, value);
            return null;
        } catch (ValidationException e) {
            budget.spend(FAILURE_COST);
            // Of objects everit quotes only the schema's names. Of all else it quotes the value.
            return Fault.of(site, e.getKeyword(), value instanceof JSONObject ? e.getErrorMessage() : "");
        }
    }
}
