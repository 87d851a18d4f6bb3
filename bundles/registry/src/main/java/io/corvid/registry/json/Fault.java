package io.corvid.registry.json;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;

/** Where a record breaks which keyword. */
record Fault(List<String> path, Site site, String keyword, String detail) {
    /** Stands for a key that the schema does not name, since such keys are often data. */
    static final String UNDECLARED = "*";

    static Fault of(Site site, String keyword, String detail) {
        return new Fault(List.of(), site, keyword, detail);
    }

    /** The same fault, seen from the object or array around it. */
    Fault under(String key) {
        List<String> longer = new ArrayList<>(path);
        longer.add(0, key);
        return new Fault(longer, site, keyword, detail);
    }

    String message() {
        return "The value at #" + path.stream().map(Site::step).collect(joining()) + " breaks \"" + keyword
                + "\" of the schema at " + site + (detail.isEmpty() ? "" : ": " + Site.shortened(detail));
    }
}
