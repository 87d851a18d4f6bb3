package io.corvid.cluster.move;

import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * What must be known to take a job's throttles away and leave everyone else's. It is stored before any is set.
 *
 * @param open whether it covers the present round
 * @param throttles the values that the job may have given to rates
 * @param rates by broker and key, the broker's own value that the job's has replaced. Empty text stands for none
 * @param foreign by topic and key, the entries that the lists of throttled replicas had already
 */
public record Ledger(
        boolean open,
        Set<Long> throttles,
        Map<Integer, Map<String, String>> rates,
        Map<String, Map<String, Set<String>>> foreign) {
    static final Ledger EMPTY = new Ledger(false, Set.of(), Map.of(), Map.of());

    boolean covers(long throttle) {
        return open && throttles.contains(throttle);
    }

    Ledger closed() {
        return new Ledger(false, throttles, rates, Map.of());
    }

    Ledger withoutRatesOf(Set<Integer> brokers) {
        Map<Integer, Map<String, String>> rest = new TreeMap<>(rates);
        rest.keySet().removeAll(brokers);
        return new Ledger(open, rest.isEmpty() ? Set.of() : throttles, rest, foreign);
    }
}
