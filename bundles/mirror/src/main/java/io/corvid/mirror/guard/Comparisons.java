package io.corvid.mirror.guard;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import io.corvid.mirror.cluster.Route;
import io.corvid.transfer.cluster.Cluster;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.kafka.common.quota.ClientQuotaFilter;

/** Lists what a mirror does not carry: quotas belong to a cluster's size, and a password's hash cannot be read. */
record Comparisons(Route route) {
    private interface Listing {
        Map<String, String> of(Cluster cluster) throws IOException;
    }

    List<String> quotas() throws IOException {
        return compare(
                "Quota of",
                cluster -> cluster
                        .ask(
                                "list quotas",
                                admin -> admin.describeClientQuotas(ClientQuotaFilter.all())
                                        .entities())
                        .entrySet()
                        .stream()
                        .collect(toMap(
                                quota -> words(quota.getKey().entries().entrySet().stream()
                                        .map(part ->
                                                part.getKey() + " " + Objects.toString(part.getValue(), "(default)"))),
                                quota -> words(quota.getValue().entrySet().stream()
                                        .map(limit -> limit.getKey() + "="
                                                + BigDecimal.valueOf(limit.getValue())
                                                        .stripTrailingZeros()
                                                        .toPlainString())),
                                (one, other) -> one)));
    }

    List<String> users() throws IOException {
        return compare(
                "SCRAM user",
                cluster ->
                        cluster
                                .ask(
                                        "list users",
                                        admin -> admin.describeUserScramCredentials()
                                                .all())
                                .entrySet()
                                .stream()
                                .collect(toMap(
                                        Map.Entry::getKey,
                                        user -> words(user.getValue().credentialInfos().stream()
                                                .map(login -> login.mechanism().mechanismName())))));
    }

    private List<String> compare(String heading, Listing listing) throws IOException {
        Map<String, String> source = listing.of(route.source());
        Map<String, String> target = listing.of(route.target());
        TreeSet<String> names = new TreeSet<>(source.keySet());
        names.addAll(target.keySet());
        return names.stream()
                .filter(name -> !Objects.equals(source.get(name), target.get(name)))
                .map(name -> heading + " " + name + ": " + source.getOrDefault(name, "none") + " on "
                        + route.source().alias() + ", " + target.getOrDefault(name, "none") + " on "
                        + route.target().alias() + ".")
                .toList();
    }

    private static String words(Stream<String> words) {
        return words.sorted().collect(joining(" "));
    }
}
