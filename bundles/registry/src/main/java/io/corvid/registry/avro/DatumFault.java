package io.corvid.registry.avro;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.UnaryOperator;

/** What is wrong with a payload. It learns its place on the way out, so that a valid payload pays for no path. */
final class DatumFault extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient Deque<UnaryOperator<Place>> steps = new ArrayDeque<>();

    DatumFault(String problem) {
        super(problem, null, false, false);
    }

    DatumFault within(Layout owner, int part) {
        steps.push(
                switch (owner.kind) {
                    case Layout.RECORD -> place -> place.type(owner.name).field(owner.fieldNames.get(part));
                    case Layout.ARRAY -> Place::items;
                    case Layout.MAP -> Place::values;
                    default -> place -> place;
                });
        return this;
    }

    String describe() {
        Place place = Place.TOP;
        for (UnaryOperator<Place> step : steps) {
            place = step.apply(place);
        }
        return "at " + place + ", " + getMessage();
    }
}
