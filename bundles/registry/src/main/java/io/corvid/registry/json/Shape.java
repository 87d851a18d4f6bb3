package io.corvid.registry.json;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A schema or subschema, as the set of values that it allows. Shapes form cycles, so compare them by identity. */
sealed interface Shape {
    Site site();

    /** The shape itself, past any {@code $ref} or combination of one branch. */
    default Shape resolved() {
        return this;
    }

    default boolean allowsAll() {
        return resolved() instanceof Plain plain && plain.isUnconstrained();
    }

    default boolean allowsNothing() {
        return resolved() instanceof Plain plain && plain.types().isEmpty();
    }

    /** A {@code $ref}. Its target is set once, before the schema is shared. */
    final class Link implements Shape {
        private final Site site;
        private @Nullable Shape target;

        Link(Site site) {
            this.site = site;
        }

        void pointAt(Shape shape) {
            target = shape;
        }

        Shape target() {
            return requireNonNull(target);
        }

        @Override
        public Site site() {
            return site;
        }

        @Override
        public Shape resolved() {
            return target().resolved();
        }
    }

    enum Combinator {
        ALL_OF("allOf"),
        ANY_OF("anyOf"),
        ONE_OF("oneOf");

        private final String keyword;

        Combinator(String keyword) {
            this.keyword = keyword;
        }

        String keyword() {
            return keyword;
        }
    }

    /**
     * Also stands, as {@code allOf}, for a schema with a combinator beside other keywords.
     *
     * @param distinct the branches, without those that repeat an earlier one
     */
    record Combination(Site site, Combinator combinator, List<Shape> branches, List<Shape> distinct) implements Shape {
        @Override
        public Shape resolved() {
            return branches.size() == 1 ? branches.get(0).resolved() : this;
        }
    }

    /**
     * All other keywords.
     *
     * @param values the identities of what {@code enum} and {@code const} allow, if either is there
     */
    record Plain(
            Site site,
            Set<JsonType> types,
            @Nullable Set<String> values,
            Rules.ForNumbers numbers,
            Rules.ForStrings strings,
            Rules.ForArrays arrays,
            Rules.ForObjects objects,
            Rules.Logic logic)
            implements Shape {
        boolean isUnconstrained() {
            return types.size() == JsonType.ALL.size()
                    && values == null
                    && numbers.equals(Rules.ForNumbers.NONE)
                    && strings.equals(Rules.ForStrings.NONE)
                    && arrays.equals(Rules.ForArrays.NONE)
                    && objects.equals(Rules.ForObjects.NONE)
                    && logic.equals(Rules.Logic.NONE);
        }

        Plain only(JsonType type) {
            return new Plain(site, Set.of(type), values, numbers, strings, arrays, objects, logic);
        }
    }
}
