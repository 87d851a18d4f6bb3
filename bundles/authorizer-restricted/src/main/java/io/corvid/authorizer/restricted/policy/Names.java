package io.corvid.authorizer.restricted.policy;

import io.corvid.api.access.NamePattern;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** A set of names and patterns. Names are looked up, and only patterns are tried in turn. It is immutable. */
final class Names {
    private final Set<String> all;
    private final List<NamePattern> patterns;

    Names(Collection<String> texts) {
        all = Collections.unmodifiableSet(new LinkedHashSet<>(texts));
        patterns = all.stream()
                .map(NamePattern::of)
                .filter(pattern -> !pattern.isLiteral())
                .toList();
    }

    /** Given a pattern's text, it tells whether one of these covers all that the pattern does. */
    boolean match(String name) {
        if (all.contains(name)) {
            return true;
        }
        for (NamePattern pattern : patterns) {
            if (pattern.matches(name)) {
                return true;
            }
        }
        return false;
    }

    Set<String> texts() {
        return all;
    }

    boolean hasPatterns() {
        return !patterns.isEmpty();
    }
}
