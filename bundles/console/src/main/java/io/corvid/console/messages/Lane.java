package io.corvid.console.messages;

import io.corvid.transfer.cluster.Range;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One partition in a {@link Scan}: the messages found that have not been given out, and where the search goes on. */
final class Lane {
    /** A window that holds more is given up, and read in smaller ones. */
    private static final int LARGEST_WINDOW = 50_000;

    /** A window that holds fewer is followed by a larger one. */
    private static final int SMALL_WINDOW = 2000;

    private static final int GROWTH = 4;

    private final boolean backward;
    private final List<Message> found = new ArrayList<>();
    private final Deque<Message> inWindow = new ArrayDeque<>();
    private Range rest;
    private long width;
    private int wanted;
    private int looked;
    private boolean overflowed;

    /** It first looks for {@code wanted} messages, and for twice as many each further time. */
    Lane(Range range, boolean backward, int wanted) {
        rest = range;
        this.backward = backward;
        this.wanted = wanted;
        width = wanted;
    }

    /** In the order in which they are shown. */
    List<Message> found() {
        return found;
    }

    boolean isExhausted() {
        return rest.start() >= rest.end();
    }

    /** A log can be read forward only, so going backward takes one window after another. */
    Range nextWindow() {
        inWindow.clear();
        looked = 0;
        overflowed = false;
        return backward ? new Range(Math.max(rest.start(), rest.end() - width), rest.end()) : rest;
    }

    /** Takes a record of the window, which is null if it is not wanted. Returns whether to read on. */
    boolean take(@Nullable Message match) {
        if (match != null) {
            inWindow.add(match);
        }
        if (!backward) {
            return inWindow.size() < wanted;
        }
        if (inWindow.size() > wanted) {
            inWindow.removeFirst();
            overflowed = true;
        }
        return ++looked <= LARGEST_WINDOW;
    }

    void endWindow(Range window, long reached, int mostWanted) {
        if (!backward) {
            found.addAll(inWindow);
            rest = new Range(reached, rest.end());
        } else if (reached < window.end()) {
            width = Math.max(1, (window.end() - window.start()) / (2 * GROWTH));
            return;
        } else {
            inWindow.descendingIterator().forEachRemaining(found::add);
            rest = new Range(rest.start(), overflowed ? inWindow.getFirst().offset() : window.start());
            width = looked < SMALL_WINDOW ? Math.min(Long.MAX_VALUE / GROWTH, width) * GROWTH : width;
        }
        wanted = Math.min(mostWanted, 2 * wanted);
    }

    /** Forgets all but the first so many, which a later scan finds again. */
    void keep(int count) {
        if (found.size() > count) {
            long next = found.get(count).offset();
            rest = backward ? new Range(rest.start(), next + 1) : new Range(next, rest.end());
            found.subList(count, found.size()).clear();
        }
    }

    long position() {
        return backward ? rest.end() : rest.start();
    }
}
