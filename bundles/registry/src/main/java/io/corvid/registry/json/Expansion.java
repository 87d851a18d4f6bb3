package io.corvid.registry.json;

import io.corvid.registry.format.InvalidSchemaException;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Refuses a schema that would apply itself to one value for ever, or apply too many subschemas to it. */
final class Expansion {
    private static final int MAX_DEPTH = 100;
    private static final int MAX_APPLIED = 20_000;

    private record Extent(int depth, int applied) {}

    private static final Extent UNDER_WAY = new Extent(0, 0);

    private final IdentityHashMap<Shape, Extent> extents = new IdentityHashMap<>();

    private Expansion() {}

    static void check(List<Shape> shapes) throws InvalidSchemaException {
        Expansion expansion = new Expansion();
        for (Shape shape : shapes) {
            expansion.measure(shape, 0);
        }
    }

    private Extent measure(Shape shape, int above) throws InvalidSchemaException {
        Extent known = extents.putIfAbsent(shape, UNDER_WAY);
        if (UNDER_WAY.equals(known)) {
            throw shape.site()
                    .invalid("leads back to itself for the same value, so no check of it would end."
                            + " Put the $ref under \"properties\" or \"items\".");
        }
        if (above + (known == null ? 1 : known.depth()) > MAX_DEPTH) {
            throw shape.site()
                    .invalid("is in a chain of over " + MAX_DEPTH + " references and combinations. Shorten it.");
        }
        if (known != null) {
            return known;
        }
        int depth = 0;
        int applied = 1;
        for (Shape part : appliedInPlace(shape)) {
            Extent extent = measure(part, above + 1);
            depth = Math.max(depth, extent.depth());
            applied += extent.applied();
            if (applied > MAX_APPLIED) {
                throw shape.site()
                        .invalid("applies over " + MAX_APPLIED
                                + " subschemas to one value. Combine fewer, or each only once.");
            }
        }
        Extent extent = new Extent(depth + 1, applied);
        extents.put(shape, extent);
        return extent;
    }

    private static List<Shape> appliedInPlace(Shape shape) {
        if (shape instanceof Shape.Link link) {
            return List.of(link.target());
        } else if (shape instanceof Shape.Combination combination) {
            return combination.branches();
        }
        Shape.Plain plain = (Shape.Plain) shape;
        Rules.Logic logic = plain.logic();
        return Stream.concat(
                        Stream.of(logic.not(), logic.condition(), logic.then(), logic.otherwise())
                                .filter(Objects::nonNull),
                        plain.objects().dependencies().shapes().values().stream())
                .toList();
    }
}
