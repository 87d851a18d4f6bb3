package io.corvid.mirror.flow;

import io.corvid.mirror.position.Standing.Lag;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Notices partitions that do not move, though nothing has failed: a producer retries most errors for ever. */
final class Stalls {
    private static final Duration TOO_LONG = Duration.ofMinutes(1);

    private record Spot(String topic, int partition, long offset) {}

    private Map<Spot, Long> since = Map.of();

    List<String> among(List<Lag> lags, long now) {
        Map<Spot, Long> behind = new HashMap<>();
        lags.stream()
                .filter(lag -> lag.records() > 0)
                .map(lag -> new Spot(lag.topic(), lag.partition(), lag.from()))
                .forEach(spot -> behind.put(spot, since.getOrDefault(spot, now)));
        since = behind;
        return behind.entrySet().stream()
                .filter(each -> now - each.getValue() > TOO_LONG.toMillis())
                .map(each ->
                        "The topic " + each.getKey().topic() + " has not moved for over a minute. See logs/server.log.")
                .distinct()
                .sorted()
                .toList();
    }
}
