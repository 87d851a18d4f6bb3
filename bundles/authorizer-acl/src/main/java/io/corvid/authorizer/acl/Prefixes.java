package io.corvid.authorizer.acl;

import static java.util.Comparator.comparing;

import java.util.Arrays;
import java.util.Collection;
import java.util.stream.Stream;

/**
 * Finds the prefixes of a name in one binary search. In sorted order they all lie on the path from the name's
 * predecessor up through its own prefixes.
 */
final class Prefixes {
    static final int NONE = -1;

    private final Scope[] scopes;
    private final String[] texts;
    private final int[] parents;

    Prefixes(Collection<Scope> all) {
        scopes = all.stream().sorted(comparing(Scope::text)).toArray(Scope[]::new);
        texts = Stream.of(scopes).map(Scope::text).toArray(String[]::new);
        parents = new int[texts.length];
        for (int i = 0; i < texts.length; i++) {
            parents[i] = climb(i - 1, texts[i]);
        }
    }

    /** The position of the name's longest prefix, or {@link #NONE}. */
    int longest(String name) {
        int found = Arrays.binarySearch(texts, name);
        return found >= 0 ? found : climb(-found - 2, name);
    }

    private int climb(int from, String name) {
        int position = from;
        while (position != NONE && !name.startsWith(texts[position])) {
            position = parents[position];
        }
        return position;
    }

    /** The position of the next shorter prefix, or {@link #NONE}. */
    int shorter(int position) {
        return parents[position];
    }

    Scope at(int position) {
        return scopes[position];
    }
}
