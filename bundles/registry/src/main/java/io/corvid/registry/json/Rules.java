package io.corvid.registry.json;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The keywords of a schema by the type that they apply to, in one form for all drafts. Null stands for absent. */
final class Rules {
    private Rules() {}

    /** The least and the most characters, items or properties. */
    record Size(int min, int max) {
        static final Size ANY = new Size(0, Integer.MAX_VALUE);
    }

    record Bound(BigDecimal value, boolean exclusive) {
        /** Whether this lets through all that the other does. The sign is 1 for upper bounds, and -1 for lower. */
        boolean covers(Bound other, int sign) {
            int slack = sign * value.compareTo(other.value);
            return slack > 0 || (slack == 0 && (other.exclusive || !exclusive));
        }

        /** The inclusive bound that lets the same integers through. */
        Bound forIntegers(int sign) {
            BigDecimal whole = value.setScale(0, sign > 0 ? RoundingMode.FLOOR : RoundingMode.CEILING);
            boolean excluded = exclusive && whole.compareTo(value) == 0;
            return new Bound(excluded ? whole.subtract(BigDecimal.valueOf(sign)) : whole, false);
        }
    }

    record ForNumbers(
            @Nullable Bound lower,
            @Nullable Bound upper,
            @Nullable BigDecimal multipleOf,
            Assertions assertions) {
        static final ForNumbers NONE = new ForNumbers(null, null, null, Assertions.NONE);
    }

    /** @param format only one that is checked */
    record ForStrings(
            Size length,
            @Nullable BoundedPattern pattern,
            @Nullable String format,
            Assertions assertions) {
        static final ForStrings NONE = new ForStrings(Size.ANY, null, null, Assertions.NONE);
    }

    /** @param rest for the items past the tuple: {@code additionalItems}, or {@code items} as one schema */
    record ForArrays(
            Size size,
            boolean unique,
            List<Shape> tuple,
            @Nullable Shape rest,
            @Nullable Shape contains,
            Assertions assertions) {
        static final ForArrays NONE = new ForArrays(Size.ANY, false, List.of(), null, null, Assertions.NONE);
    }

    record PatternProperty(BoundedPattern pattern, Shape shape) {}

    /** The two forms of {@code dependencies}, by the property that brings them into force. */
    record Dependencies(Map<String, Set<String>> names, Map<String, Shape> shapes) {
        static final Dependencies NONE = new Dependencies(Map.of(), Map.of());
    }

    /** @param patterns by their text */
    record ForObjects(
            Size size,
            Map<String, Shape> properties,
            Map<String, PatternProperty> patterns,
            @Nullable Shape additional,
            Set<String> required,
            Dependencies dependencies,
            @Nullable Shape names,
            Assertions assertions) {
        static final ForObjects NONE =
                new ForObjects(Size.ANY, Map.of(), Map.of(), null, Set.of(), Dependencies.NONE, null, Assertions.NONE);

        /** The schemas of the {@code patternProperties} that a name matches. */
        List<Shape> matching(String name, Budget budget) {
            if (patterns.isEmpty()) {
                return List.of();
            }
            return patterns.values().stream()
                    .filter(each -> each.pattern().isFoundIn(name, budget))
                    .map(PatternProperty::shape)
                    .toList();
        }
    }

    /** {@code not}, {@code if}, {@code then} and {@code else}. */
    record Logic(
            @Nullable Shape not,
            @Nullable Shape condition,
            @Nullable Shape then,
            @Nullable Shape otherwise) {
        static final Logic NONE = new Logic(null, null, null, null);
    }
}
