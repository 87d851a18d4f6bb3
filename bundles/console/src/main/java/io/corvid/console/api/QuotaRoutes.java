package io.corvid.console.api;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.corvid.api.access.Operation;
import io.corvid.api.audit.Act;
import io.corvid.console.access.Right;
import io.corvid.console.web.Problem;
import io.corvid.credentials.event.EventType;
import io.corvid.transfer.cluster.Cluster;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.kafka.common.quota.ClientQuotaAlteration;
import org.apache.kafka.common.quota.ClientQuotaEntity;
import org.apache.kafka.common.quota.ClientQuotaFilter;
import org.jspecify.annotations.Nullable;

/** Lists and sets clients' quotas. */
record QuotaRoutes(Cluster cluster) {
    /** @param entity by kind, its name, or null for the default of that kind */
    private record Row(Map<String, @Nullable String> entity, Map<String, Double> limits) {}

    void addTo(Router router) {
        router.cluster("GET quotas", Right.INSPECT, this::list);
        router.cluster("POST quota", Right.SET_QUOTAS, this::set);
    }

    private Map<ClientQuotaEntity, Map<String, Double>> all() throws IOException {
        return cluster.ask(
                "list quotas",
                admin -> admin.describeClientQuotas(ClientQuotaFilter.all()).entities());
    }

    private Object list(Call call) throws IOException {
        call.caller().requireOnCluster(Operation.DESCRIBE_CONFIGS);
        return call.page(all().entrySet().stream()
                .filter(each -> call.search().test(nameOf(each.getKey())))
                .sorted(comparing(each -> nameOf(each.getKey())))
                .map(each -> new Row(each.getKey().entries(), each.getValue()))
                .toList());
    }

    private static String nameOf(ClientQuotaEntity entity) {
        return new TreeMap<>(entity.entries())
                .entrySet().stream()
                        .map(part -> part.getKey() + "=" + requireNonNullElse(part.getValue(), "<default>"))
                        .collect(joining(","));
    }

    /** A limit that is null or blank is removed. */
    private Object set(Call call) throws IOException {
        ClientQuotaEntity entity = new ClientQuotaEntity(call.body().texts("entity"));
        Act act = EventType.QUOTA_ALTER.on(nameOf(entity));
        call.caller().requireOnCluster(act, Operation.ALTER_CONFIGS);
        if (entity.entries().isEmpty()) {
            throw Problem.malformed("A quota is for a user, a client id, both, or an address. Name one.");
        }
        Map<String, Double> before = all().getOrDefault(entity, Map.of());
        List<ClientQuotaAlteration.Op> limits = new ArrayList<>();
        Map<String, Object> changes = new TreeMap<>();
        call.body().texts("limits").forEach((key, typed) -> {
            Double limit = typed == null || typed.isBlank() ? null : limitOf(key, typed);
            if (!Objects.equals(limit, before.get(key))) {
                limits.add(new ClientQuotaAlteration.Op(key, limit));
                changes.put(key, TopicChanges.change(before.get(key), limit));
            }
        });
        if (!limits.isEmpty()) {
            List<ClientQuotaAlteration> change = List.of(new ClientQuotaAlteration(entity, limits));
            call.caller()
                    .audited(
                            act.with("changes", changes),
                            () -> cluster.ask(
                                    "set the quota",
                                    admin -> admin.alterClientQuotas(change).all()));
            Arrival.await(() -> !all().getOrDefault(entity, Map.of()).equals(before));
        }
        return Map.of();
    }

    private static Double limitOf(String key, String typed) {
        if (!typed.strip().matches("\\d{1,18}(\\.\\d{1,9})?")) {
            throw Problem.malformed(key + " must be a number such as 1048576, with no unit and no commas.");
        }
        return Double.valueOf(typed.strip());
    }
}
