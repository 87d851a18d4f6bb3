package io.corvid.registry.policy;

import io.corvid.api.policy.ProducedRecord;
import io.corvid.api.policy.RecordPolicy;
import io.corvid.api.policy.Verdict;
import io.corvid.registry.model.Catalog;
import io.corvid.registry.rules.Schemas;
import io.corvid.registry.store.Freshness;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** The policies {@code schema-id} and, with payloads checked too, {@code schema}. */
public final class SchemaPolicy implements RecordPolicy {
    private record Contracts(
            Map<String, String> options, @Nullable Contract keys, Contract values) {}

    /** Any change of the catalog starts a new one. */
    private record Generation(long revision, Map<String, Contracts> byTopic) {}

    private final Admitter admitter;
    private final boolean checksPayload;
    private volatile Generation generation = new Generation(-1, Map.of());

    /** The executor parses schemas, which is too slow for the threads that carry records. */
    public SchemaPolicy(Catalog catalog, Freshness freshness, Schemas schemas, Executor parser, boolean checksPayload) {
        admitter = new Admitter(catalog, freshness, schemas, parser);
        this.checksPayload = checksPayload;
    }

    @Override
    public Verdict check(ProducedRecord record) {
        Contracts contracts = contractsOf(record);
        if (contracts == null) {
            return Verdict.refuse(
                    "the topic's policy names an unknown strategy. The strategies are topic, record and topic-record");
        }
        Verdict onKey =
                contracts.keys() == null ? Verdict.ACCEPT : contracts.keys().check(record.key(), record);
        return onKey.kind() == Verdict.Kind.ACCEPT ? contracts.values().check(record.value(), record) : onKey;
    }

    private @Nullable Contracts contractsOf(ProducedRecord record) {
        Generation current = generation;
        long revision = admitter.revision();
        if (current.revision() != revision) {
            current = new Generation(revision, new ConcurrentHashMap<>());
            generation = current;
        }
        Map<String, String> options = record.options();
        Contracts known = current.byTopic().get(record.topic());
        if (known != null && known.options().equals(options)) {
            return known;
        }
        Contract keys = contract(record, Part.KEY);
        Contract values = contract(record, Part.VALUE);
        if (keys == null || values == null) {
            return null;
        }
        boolean checksKeys =
                Boolean.parseBoolean(options.get("keys")) || options.containsKey(Part.KEY.strategyOption());
        Contracts made = new Contracts(options, checksKeys ? keys : null, values);
        current.byTopic().put(record.topic(), made);
        return made;
    }

    private @Nullable Contract contract(ProducedRecord record, Part part) {
        return Strategy.named(record.options().getOrDefault(part.strategyOption(), "topic"))
                .map(strategy -> new Contract(record.topic(), part, strategy, admitter, checksPayload))
                .orElse(null);
    }
}
