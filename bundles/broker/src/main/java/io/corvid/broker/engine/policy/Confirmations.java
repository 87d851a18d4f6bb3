package io.corvid.broker.engine.policy;

import static java.util.Objects.requireNonNull;

import io.corvid.broker.engine.cluster.ClusterSettings;
import io.corvid.broker.engine.cluster.InternalSettings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.metadata.BrokerRegistration;
import org.jspecify.annotations.Nullable;

/**
 * Tells when every broker enforces a change of policies, with no way between nodes but the metadata. Each change sets
 * {@code corvid.policies} to {@code 1 STAMP}, and each broker repeats the stamp that it has seen in
 * {@code corvid.policies.ID}, as {@code 1 STAMP MISSING,POLICIES}. The 1 is the version of this format.
 */
public final class Confirmations {
    private static final String STAMP = InternalSettings.PREFIX + "policies";
    private static final Duration LIMIT = Duration.ofSeconds(15);

    private final ClusterSettings settings;

    public Confirmations(ClusterSettings settings) {
        this.settings = settings;
    }

    /** Confirms each later change, for as long as the engine runs. */
    public void confirmFor(int broker, Screening screening) {
        AtomicBoolean first = new AtomicBoolean(true);
        settings.watch(STAMP, stamp -> {
            try {
                if (!first.getAndSet(false)) {
                    settings.change(Map.of(STAMP + "." + broker, stamp + " " + String.join(",", screening.missing())));
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    /**
     * Stores the setting, or with null deletes it. Returns what is amiss with each live broker that does not enforce
     * it.
     */
    List<String> change(String key, @Nullable Assignment assignment) throws IOException {
        String before = settings.current().get(STAMP);
        Map<String, @Nullable String> change = new HashMap<>();
        change.put(key, assignment == null ? null : assignment.encode());
        change.put(STAMP, "1 " + Uuid.randomUuid());
        settings.change(change);
        Predicate<Map<String, String>> arrived =
                now -> !Objects.equals(now.get(STAMP), before) && Objects.equals(now.get(key), change.get(key));
        if (!settings.await(arrived, LIMIT)) {
            return List.of("this node has not seen it, or another command has changed it since");
        }
        List<Integer> live = liveBrokers();
        // A confirmation is kept, since the next command's stamp hides it again.
        Map<Integer, List<String>> lacking = new HashMap<>();
        settings.await(
                now -> {
                    live.forEach(broker -> missingOn(broker, now).ifPresent(names -> lacking.put(broker, names)));
                    return lacking.size() == live.size();
                },
                LIMIT);
        List<String> needed = assignment == null ? List.of() : assignment.policies();
        return live.stream()
                .flatMap(broker -> faults(broker, lacking.get(broker), needed))
                .toList();
    }

    private List<Integer> liveBrokers() {
        return settings.feed().image().cluster().brokers().values().stream()
                .filter(broker -> !broker.fenced())
                .map(BrokerRegistration::id)
                .sorted()
                .toList();
    }

    /** {@code lacking} is null if the broker has not answered. */
    private static Stream<String> faults(int broker, @Nullable List<String> lacking, List<String> needed) {
        return lacking == null
                ? Stream.of("broker " + broker + " has not confirmed it in " + LIMIT.toSeconds() + " s")
                : needed.stream()
                        .filter(lacking::contains)
                        .map(policy -> "broker " + broker + " lacks " + policy + ", so its producers wait");
    }

    /** Nothing unless the broker has seen the latest change, and so all before it. */
    private static Optional<List<String>> missingOn(int broker, Map<String, String> settings) {
        String stamp = settings.get(STAMP);
        return Optional.ofNullable(settings.get(STAMP + "." + broker))
                .filter(confirmation -> stamp != null && confirmation.startsWith(stamp))
                .map(confirmation -> List.of(confirmation
                        .substring(requireNonNull(stamp).length())
                        .strip()
                        .split(",", -1)));
    }
}
