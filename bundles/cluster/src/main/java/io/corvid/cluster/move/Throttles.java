package io.corvid.cluster.move;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.corvid.cluster.plan.Move;
import io.corvid.cluster.state.Snapshot;
import io.corvid.cluster.state.Surveyor;
import io.corvid.transfer.cluster.Topics;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.common.config.ConfigResource;
import org.jspecify.annotations.Nullable;

/**
 * Sets and removes one round's throttles. Only the replicas that are being copied are listed, for as long as they are.
 */
final class Throttles {
    private static final String[] LISTS = {Side.LEADER.replicas, Side.FOLLOWER.replicas};

    private final Surveyor surveyor;
    private final Map<String, List<Move>> copies;

    /** By topic. One that is missing may have anything set, as after a take-over. */
    private final Map<String, Map<Side, List<Move>>> listed = new HashMap<>();

    private final Map<Integer, Long> rates = new HashMap<>();

    Throttles(Surveyor surveyor, List<Move> moves) {
        this.surveyor = surveyor;
        copies = moves.stream().filter(move -> !move.receivers().isEmpty()).collect(groupingBy(Move::topic));
    }

    /** Notes what is set now. A higher rate that others' throttled replicas depend on is left as it is. */
    Ledger open(Ledger before, long throttle) throws IOException {
        Set<Long> throttles = new TreeSet<>(before.throttles());
        throttles.add(throttle);
        if (copies.isEmpty()) {
            return new Ledger(true, throttles, before.rates(), Map.of());
        }
        Snapshot cluster = surveyor.snapshot();
        Map<String, Map<String, Set<String>>> foreign = lists(cluster.topics());
        foreign.values().forEach(lists -> lists.values().removeIf(Set::isEmpty));
        foreign.values().removeIf(Map::isEmpty);
        Set<Integer> involved = copies.values().stream()
                .flatMap(List::stream)
                .flatMap(move -> Stream.concat(move.from().stream(), move.to().stream()))
                .filter(cluster::isLive)
                .collect(toSet());
        Map<Integer, Map<String, String>> replaced = new TreeMap<>(before.rates());
        surveyor.brokerSettings(involved).forEach((broker, settings) -> {
            Map<String, String> former = replaceable(settings, foreign.isEmpty() ? Long.MAX_VALUE : throttle);
            former.putAll(before.rates().getOrDefault(broker, Map.of()));
            replaced.put(broker, former);
        });
        foreign.keySet().retainAll(copies.keySet());
        return new Ledger(true, throttles, replaced, before.open() ? before.foreign() : foreign);
    }

    private static Map<String, String> replaceable(Config settings, long highest) {
        Map<String, String> replaced = new TreeMap<>();
        for (Side side : Side.values()) {
            ConfigEntry rate = settings.get(side.rate);
            if (rate == null || rate.isDefault() || rate.value() == null) {
                replaced.put(side.rate, "");
            } else if (Long.parseLong(rate.value().strip()) <= highest) {
                replaced.put(
                        side.rate, rate.source() == ConfigEntry.ConfigSource.DYNAMIC_BROKER_CONFIG ? rate.value() : "");
            }
        }
        return replaced;
    }

    void setRates(Ledger ledger, long throttle, Set<Integer> live) throws IOException {
        Map<ConfigResource, Map<String, @Nullable String>> changes = new HashMap<>();
        ledger.rates().forEach((broker, keys) -> {
            if (live.contains(broker) && !Objects.equals(rates.get(broker), throttle)) {
                changes.put(
                        Surveyor.resource(broker),
                        keys.keySet().stream().collect(toMap(key -> key, key -> Long.toString(throttle))));
            }
        });
        apply(changes);
        live.forEach(broker -> rates.put(broker, throttle));
    }

    /** A rate that somebody has set meanwhile stays. Returns the ledger with only the brokers left that are down. */
    Ledger restoreRates(Ledger ledger, Set<Integer> live) throws IOException {
        Set<String> own = ledger.throttles().stream().map(String::valueOf).collect(toSet());
        Map<ConfigResource, Map<String, @Nullable String>> changes = new HashMap<>();
        surveyor.brokerSettings(
                        live.stream().filter(ledger.rates()::containsKey).toList())
                .forEach((broker, settings) -> {
                    Map<String, @Nullable String> former =
                            new HashMap<>(requireNonNull(ledger.rates().get(broker)));
                    former.keySet()
                            .removeIf(key -> settings.get(key) != null
                                    && settings.get(key).value() != null
                                    && !own.contains(settings.get(key).value()));
                    former.replaceAll((key, value) -> "".equals(value) ? null : value);
                    changes.put(Surveyor.resource(broker), former);
                });
        apply(changes);
        rates.clear();
        return ledger.withoutRatesOf(live);
    }

    /** Lists these moves' replicas on each side, and no others of the round's. */
    void list(Ledger ledger, Map<Side, List<Move>> moves) throws IOException {
        Map<String, Map<Side, List<Move>>> wanted = new HashMap<>();
        copies.keySet().forEach(topic -> wanted.put(topic, new EnumMap<>(Side.class)));
        moves.forEach((side, some) -> some.stream()
                .filter(move -> !move.receivers().isEmpty())
                .forEach(move -> requireNonNull(wanted.get(move.topic()))
                        .computeIfAbsent(side, unused -> new ArrayList<>())
                        .add(move)));
        wanted.entrySet().removeAll(listed.entrySet());
        listed.keySet().removeAll(wanted.keySet());
        Map<ConfigResource, Map<String, @Nullable String>> changes = new HashMap<>();
        lists(wanted.keySet()).forEach((topic, lists) -> {
            for (Side side : Side.values()) {
                Set<String> present = lists.getOrDefault(side.replicas, Set.of());
                Set<String> next = side.revise(
                        present,
                        ledger.foreign().getOrDefault(topic, Map.of()).getOrDefault(side.replicas, Set.of()),
                        requireNonNull(copies.get(topic)),
                        requireNonNull(wanted.get(topic)).getOrDefault(side, List.of()));
                if (!next.equals(present)) {
                    changes.computeIfAbsent(Topics.resource(topic), unused -> new HashMap<>())
                            .put(side.replicas, next.isEmpty() ? null : String.join(",", next));
                }
            }
        });
        apply(changes);
        listed.putAll(wanted);
    }

    private Map<String, Map<String, Set<String>>> lists(Set<String> topics) throws IOException {
        Map<String, Map<String, Set<String>>> lists = new TreeMap<>();
        surveyor.settings(topics, LISTS)
                .forEach((topic, entries) -> lists.put(
                        topic,
                        entries.values().stream()
                                .collect(toMap(
                                        ConfigEntry::name,
                                        entry -> Side.parse(requireNonNullElse(entry.value(), ""))))));
        return lists;
    }

    private void apply(Map<ConfigResource, Map<String, @Nullable String>> changes) throws IOException {
        Map<ConfigResource, Collection<AlterConfigOp>> operations = changes.entrySet().stream()
                .filter(change -> !change.getValue().isEmpty())
                .collect(toMap(Map.Entry::getKey, change -> Topics.operations(change.getValue())));
        if (!operations.isEmpty()) {
            surveyor.cluster()
                    .demandEach(
                            "set throttles",
                            admin -> admin.incrementalAlterConfigs(operations).values());
        }
    }
}
