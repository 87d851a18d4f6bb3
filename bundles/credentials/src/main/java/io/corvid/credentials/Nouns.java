package io.corvid.credentials;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** English for numbers of things. */
public final class Nouns {
    private static final int MOST_NAMED = 10;

    private Nouns() {}

    /** Such as "1 replica" and "2 replicas". */
    public static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    /** Such as "node 1" and "nodes 1, 2 and 3". It names ten, and counts the rest. */
    public static String list(String noun, Collection<?> things) {
        List<String> names = new ArrayList<>(
                things.stream().limit(MOST_NAMED).map(String::valueOf).toList());
        if (things.size() == 1) {
            return noun + " " + names.get(0);
        }
        String last =
                things.size() > MOST_NAMED ? (things.size() - MOST_NAMED) + " more" : names.remove(names.size() - 1);
        return noun + "s " + String.join(", ", names) + " and " + last;
    }
}
