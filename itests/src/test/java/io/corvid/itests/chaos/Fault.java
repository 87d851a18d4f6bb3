package io.corvid.itests.chaos;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;

/** One step of a run. The same seed gives the same steps, and each step's dice make the same choices. */
record Fault(Kind kind, int turn, long dice) {
    /** What can be done to the cluster. */
    enum Kind {
        KILL(false, true),
        LOST_CONTROLLER(false, true),
        PAUSE(false, true),
        PARTITION(false, true),
        FULL_DISK(false, true),
        DAMAGED_SEGMENT(false, true),
        SKEWED_CLOCK(false, true),
        COLLECTOR_DOWN(false, false),
        /** A node fails and the collector is down, and meanwhile the other nodes swap a plugin. */
        COMBINED(false, false),
        PLUGIN_SWAP(true, false),
        CORE_SWAP(true, false),
        /** One node swaps its core while the others swap several plugins. */
        JOINT_SWAP(true, false),
        ROLLING_UPDATE(true, true);

        /** An operator's own doing, which clients should not notice. */
        final boolean planned;

        final boolean fitsStock;

        Kind(boolean planned, boolean fitsStock) {
            this.planned = planned;
            this.fitsStock = fitsStock;
        }

        static Kind named(String label) {
            return Stream.of(values())
                    .filter(kind -> kind.toString().equalsIgnoreCase(label.strip()))
                    .findFirst()
                    .orElseThrow(() -> new IllegalArgumentException(
                            "There is no fault '" + label + "'. Choose from " + List.of(values())));
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /** Each round has every kind once, in an order of its own. */
    static List<Fault> schedule(long seed, List<Kind> kinds, int rounds) {
        Random random = new Random(seed);
        List<Fault> faults = new ArrayList<>();
        for (int round = 0; round < rounds; round++) {
            List<Kind> order = new ArrayList<>(kinds);
            Collections.shuffle(order, random);
            for (Kind kind : order) {
                faults.add(new Fault(kind, round, random.nextLong()));
            }
        }
        return faults;
    }
}
