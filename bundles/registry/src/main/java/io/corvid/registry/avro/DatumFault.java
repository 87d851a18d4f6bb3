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

    DatumFault inField(Layout record, int index) {
        steps.push(place -> place.type(record.name).field(record.fieldNames.get(index)));
        return this;
    }

    DatumFault inCollection(Layout collection) {
        steps.push(collection.kind == Layout.ARRAY ? Place::items : Place::values);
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
