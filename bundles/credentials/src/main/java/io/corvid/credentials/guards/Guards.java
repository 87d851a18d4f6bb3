package io.corvid.credentials.guards;

import static java.util.stream.Collectors.toMap;

import io.corvid.api.cluster.ClusterAccess;
import io.corvid.credentials.node.OwnRules;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What guards a cluster's topics beside its ACLs, as a broker tells it to a mirror. Kafka shows no value of a setting
 * that it does not know, so these come as the settings of {@link #TOPIC}, which does not exist.
 */
public record Guards(Map<String, String> settings) {
    /** It must be described in one request with the cluster-wide broker settings, whose right it takes too. */
    public static final String TOPIC = ClusterAccess.INTERNAL_TOPICS + "guards";

    public static final String ACCESS_POLICY = "access-policy";
    public static final String POLICY_PREFIX = "corvid.policy.";
    public static final String ADOPTED_PREFIX = "corvid.adopted.";

    /** Begins the value of a topic's record policies: the version of its format. */
    public static final String POLICY_FORMAT = "1 ";

    /** No service has this name. */
    public static final String LATER_POLICY = "(set by a later release)";

    private static final String FORMAT = "corvid.guards";
    private static final String INSTALLED_POLICIES = FORMAT + ".policies";
    private static final String INSTALLED_AUTHORIZERS = FORMAT + ".authorizers";

    /** From the cluster-wide settings, and what the broker that answers has installed. */
    public static Guards of(Map<String, String> cluster, Collection<String> policies, Collection<String> authorizers) {
        Map<String, String> shown = new TreeMap<>(cluster);
        shown.keySet()
                .removeIf(key -> Stream.of(
                                POLICY_PREFIX,
                                ADOPTED_PREFIX,
                                DocumentSettings.key(ACCESS_POLICY),
                                DocumentSettings.key(MirroredAccess.DOCUMENT))
                        .noneMatch(key::startsWith));
        // A mirror takes an adopted topic for a registry's.
        shown.remove(ADOPTED_PREFIX + OwnRules.REMOTE_LOG_METADATA);
        shown.put(FORMAT, "1");
        shown.put(INSTALLED_POLICIES, String.join(",", policies));
        shown.put(INSTALLED_AUTHORIZERS, String.join(",", authorizers));
        return new Guards(shown);
    }

    /** Whether they are in the format of this release. */
    public boolean areReadable() {
        return "1".equals(settings.get(FORMAT));
    }

    /** By topic, as {@code corvid policy list} prints them. */
    public Map<String, String> recordPolicies() {
        return under(POLICY_PREFIX)
                .collect(toMap(
                        Map.Entry::getKey,
                        each -> each.getValue().startsWith(POLICY_FORMAT)
                                ? each.getValue().substring(POLICY_FORMAT.length())
                                : LATER_POLICY));
    }

    public Set<String> adoptedTopics() {
        return under(ADOPTED_PREFIX).map(Map.Entry::getKey).collect(Collectors.toSet());
    }

    public Optional<String> document(String name) throws IOException {
        return DocumentSettings.decode(name, settings);
    }

    public boolean hasRecordPolicy(String name) {
        return lists(INSTALLED_POLICIES, name);
    }

    public boolean hasAuthorizer(String bundle) {
        return lists(INSTALLED_AUTHORIZERS, bundle);
    }

    private boolean lists(String key, String name) {
        return Arrays.asList(settings.getOrDefault(key, "").split(",", -1)).contains(name);
    }

    private Stream<Map.Entry<String, String>> under(String prefix) {
        return settings.entrySet().stream()
                .filter(each -> each.getKey().startsWith(prefix))
                .map(each -> Map.entry(each.getKey().substring(prefix.length()), each.getValue()));
    }
}
