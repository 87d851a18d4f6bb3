package io.corvid.audit.search;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Puts the answers of several nodes in the order of time, holding one page of each. */
final class Merge {
    /** Asks a node for its next page. */
    interface Source {
        CompletableFuture<Page> pageAfter(int node, long event);
    }

    private final Source source;
    private final Map<Integer, String> troubles = new TreeMap<>();

    Merge(Source source) {
        this.source = source;
    }

    /** Returns what went wrong, by node. The others' events have been handed over all the same. */
    Map<Integer, String> run(Set<Integer> nodes, Consumer<String> events) {
        // All are asked before any is awaited, so that their time-outs overlap.
        List<Cursor> cursors = nodes.stream().map(Cursor::new).toList();
        Queue<Cursor> byTime = new PriorityQueue<>(Comparator.<Cursor>comparingLong(
                        cursor -> cursor.ready.element().epochMicros())
                .thenComparingInt(cursor -> cursor.node));
        cursors.stream().filter(Cursor::hasNext).forEach(byTime::add);
        while (!byTime.isEmpty()) {
            Cursor earliest = byTime.remove();
            events.accept(earliest.ready.remove().json());
            if (earliest.hasNext()) {
                byTime.add(earliest);
            }
        }
        return troubles;
    }

    private final class Cursor {
        private final int node;
        private final Queue<Page.Found> ready = new ArrayDeque<>();
        private @Nullable CompletableFuture<Page> coming;

        Cursor(int node) {
            this.node = node;
            coming = source.pageAfter(node, 0);
        }

        boolean hasNext() {
            while (ready.isEmpty() && coming != null) {
                try {
                    Page page = coming.join();
                    ready.addAll(page.events());
                    if (page.damaged() > 0) {
                        troubles.put(node, "has damaged lines in its journal: run 'corvid audit verify' there");
                    }
                    coming = page.last() ? null : source.pageAfter(node, page.reached());
                } catch (CompletionException e) {
                    troubles.put(
                            node,
                            "did not reply: "
                                    + requireNonNullElse(e.getCause(), e).getMessage());
                    coming = null;
                }
            }
            return !ready.isEmpty();
        }
    }
}
