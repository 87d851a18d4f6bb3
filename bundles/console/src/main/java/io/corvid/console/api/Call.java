package io.corvid.console.api;

import io.corvid.api.http.HttpRequest;
import io.corvid.console.access.Caller;
import io.corvid.console.web.Fields;
import io.corvid.console.web.Problem;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One request of a user who has logged in. */
record Call(HttpRequest request, Caller caller) {
    private static final int PAGE = 50;

    /** One page of a list. The caveat says why it may be wrong. */
    record Listing<T>(
            int total,
            int page,
            int pageSize,
            List<T> rows,
            @Nullable String caveat) {
        Listing<T> but(Optional<String> doubt) {
            return new Listing<>(total, page, pageSize, rows, doubt.orElse(null));
        }

        <R> Listing<R> with(List<R> others) {
            return new Listing<>(total, page, pageSize, others, caveat);
        }
    }

    /** Names are parameters, since a browser would take a group called {@code ..} out of a path. */
    String name() {
        return parameter("name");
    }

    String parameter(String name) {
        return request.parameter(name)
                .orElseThrow(() -> Problem.malformed("The request needs the parameter " + name + "."));
    }

    /** Empty if it is not given. */
    String optional(String name) {
        return request.parameter(name).orElse("").strip();
    }

    Fields body() {
        return Fields.of(request.body());
    }

    /** For what cannot be undone. */
    void requireConfirmation(String name) {
        if (!body().optionalText("confirm").equals(Optional.of(name))) {
            throw Problem.malformed("This cannot be undone. Confirm it by sending the name as confirm.");
        }
    }

    /** Whether a text has the parameter {@code search} in it, in any letter case. */
    Predicate<String> search() {
        String wanted = optional("search").toLowerCase(Locale.ROOT);
        return text -> text.toLowerCase(Locale.ROOT).contains(wanted);
    }

    /** By the parameter {@code sort}, which with a leading minus puts the greatest first. Ties stay as they are. */
    <T> List<T> sorted(Stream<T> rows, Map<String, Comparator<T>> orders) {
        String sort = optional("sort");
        Comparator<T> order = orders.get(sort.replaceFirst("^-", ""));
        if (order == null) {
            return rows.toList();
        }
        return rows.sorted(sort.startsWith("-") ? order.reversed() : order).toList();
    }

    /** By the parameter {@code page}, which counts from 1. One past the end gives the last. */
    <T> Listing<T> page(List<T> all) {
        long asked = optional("page").isEmpty() ? 1 : Fields.number("page", optional("page"), 1, Integer.MAX_VALUE);
        int page = (int) Math.min(asked, Math.max(1, (all.size() + PAGE - 1) / PAGE));
        return new Listing<>(
                all.size(), page, PAGE, all.subList((page - 1) * PAGE, Math.min(all.size(), page * PAGE)), null);
    }
}
