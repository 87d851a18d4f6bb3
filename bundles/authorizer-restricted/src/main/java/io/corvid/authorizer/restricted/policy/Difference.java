package io.corvid.authorizer.restricted.policy;

import static java.util.stream.Collectors.toSet;

import io.corvid.authorizer.restricted.policy.Policy.Audience;
import io.corvid.authorizer.restricted.policy.Policy.Fence;
import io.corvid.authorizer.restricted.policy.Policy.Permission;
import io.corvid.authorizer.restricted.policy.Policy.Rule;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * How one group, role, rule or fence differs between two policies. Order, comments and layout do not count.
 *
 * @param change "added", "removed" or "changed"
 */
public record Difference(String change, String kind, String name, List<String> added, List<String> removed) {
    public static List<Difference> between(Policy before, Policy after) {
        return Stream.of(
                        of("group", before.groups(), after.groups(), members -> members.texts().stream()),
                        of(
                                "role",
                                before.roles(),
                                after.roles(),
                                role -> role.stream().flatMap(Difference::facts)),
                        of("rule", before.rules(), after.rules(), Difference::facts),
                        of("fence", before.fences(), after.fences(), Difference::facts))
                .flatMap(Function.identity())
                .toList();
    }

    private static <T> Stream<Difference> of(
            String kind, Map<String, T> before, Map<String, T> after, Function<T, Stream<String>> facts) {
        return Stream.concat(before.keySet().stream(), after.keySet().stream())
                .distinct()
                .flatMap(name -> {
                    Set<String> was =
                            Stream.ofNullable(before.get(name)).flatMap(facts).collect(toSet());
                    Set<String> is =
                            Stream.ofNullable(after.get(name)).flatMap(facts).collect(toSet());
                    boolean inBoth = before.containsKey(name) && after.containsKey(name);
                    String change = after.containsKey(name) ? "added" : "removed";
                    return inBoth && was.equals(is)
                            ? Stream.empty()
                            : Stream.of(new Difference(
                                    inBoth ? "changed" : change, kind, name, only(is, was), only(was, is)));
                });
    }

    private static List<String> only(Set<String> these, Set<String> others) {
        return these.stream().filter(fact -> !others.contains(fact)).sorted().toList();
    }

    private static Stream<String> facts(Permission permission) {
        return permission.operations().stream()
                .flatMap(operation -> permission.resources().entrySet().stream()
                        .flatMap(type -> type.getValue().texts().stream()
                                .map(name -> word(operation) + " " + word(type.getKey()) + ":" + name)));
    }

    private static Stream<String> facts(Rule rule) {
        return Stream.of(
                        Stream.of(rule.allows() ? "effect allow" : "effect deny"),
                        rule.roles().stream().map(role -> "role " + role),
                        rule.permissions().stream().flatMap(Difference::facts),
                        facts(rule.audience()),
                        rule.networks().stream().map(network -> "network " + network),
                        Stream.of(rule.from()).filter(Instant.MIN::isBefore).map(from -> "valid-from " + from),
                        Stream.of(rule.until()).filter(Instant.MAX::isAfter).map(until -> "valid-until " + until))
                .flatMap(Function.identity());
    }

    private static Stream<String> facts(Fence fence) {
        return Stream.concat(
                fence.topics().texts().stream().map(topic -> "topic " + topic),
                facts(fence.except()).map(who -> "except " + who));
    }

    private static Stream<String> facts(Audience audience) {
        return Stream.concat(
                audience.principals().texts().stream().map(name -> "principal " + name),
                audience.groups().stream().map(name -> "group " + name));
    }

    /** As a policy spells an operation or a type. */
    static String word(Object name) {
        return name.toString().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
