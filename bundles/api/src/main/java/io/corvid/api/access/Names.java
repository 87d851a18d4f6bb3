package io.corvid.api.access;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Compares names without their letter case and the marks between their words. */
final class Names {
    private Names() {}

    static <T> Optional<T> find(String typed, List<T> candidates, Function<T, String> name) {
        String wanted = letters(typed);
        return candidates.stream()
                .filter(candidate -> letters(name.apply(candidate)).equalsIgnoreCase(wanted))
                .findFirst();
    }

    private static String letters(String name) {
        return name.replaceAll("[-_\\s]", "");
    }
}
