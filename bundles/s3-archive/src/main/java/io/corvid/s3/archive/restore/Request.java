package io.corvid.s3.archive.restore;

import static java.util.stream.Collectors.toSet;

import io.corvid.credentials.node.OwnRules;
import io.corvid.s3.archive.format.Survey;
import io.corvid.s3.archive.record.Definition;
import io.corvid.transfer.guard.ClusterGuards;
import java.io.IOException;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What to restore, and how. The names are those of its JSON.
 *
 * @param topics a regular expression for whole names in the archive
 * @param topicIds earlier lives of topics that were made anew, to take in place of the last
 * @param renames new names by the old. The prefix stands before every other name
 * @param until in milliseconds since 1970: each partition ends before its first later record
 * @param settings for every topic, over the archive's
 */
public record Request(
        String topics,
        Set<String> topicIds,
        Map<String, String> renames,
        String prefix,
        @Nullable Long until,
        Map<String, String> settings,
        Acls acls,
        Set<Flag> flags) {
    /** Which of the archive's ACLs come back. */
    public enum Acls {
        /** Those on the restored topics, and on the groups that read them. */
        TOPICS,
        ALL,
        NONE
    }

    /** What must be asked for. */
    public enum Flag {
        /** A topic that holds other records gets these after them. */
        APPEND,
        /** Missing and damaged objects are named, and left out. */
        SALVAGE,
        NO_GROUPS
    }

    /**
     * Reads options by the names that the command line and the connector share.
     *
     * @throws IllegalArgumentException with a message for the user
     */
    public static Request of(Function<String, List<String>> options) {
        Function<String, Optional<String>> one = name -> options.apply(name).stream()
                .map(String::strip)
                .filter(value -> !value.isEmpty())
                .findFirst();
        String topics = one.apply("topics").orElse(".*");
        Definition.selector(topics);
        return new Request(
                topics,
                options.apply("topic-id").stream().map(String::strip).collect(toSet()),
                pairs("rename", options.apply("rename"), "OLD=NEW"),
                one.apply("prefix").orElse(""),
                one.apply("until").map(Request::time).orElse(null),
                pairs("set", options.apply("set"), "KEY=VALUE"),
                one.apply("acls").map(Request::acls).orElse(Acls.TOPICS),
                Stream.of(Flag.values())
                        .filter(flag -> one.apply(
                                        flag.name().toLowerCase(Locale.ROOT).replace('_', '-'))
                                .filter(Boolean::parseBoolean)
                                .isPresent())
                        .collect(toSet()));
    }

    private static Map<String, String> pairs(String option, List<String> given, String form) {
        Map<String, String> pairs = new TreeMap<>();
        for (String pair : given) {
            String[] sides = pair.split("=", 2);
            if (sides.length < 2 || sides[0].isBlank() || pairs.put(sides[0].strip(), sides[1].strip()) != null) {
                throw new IllegalArgumentException(option + " has \"" + pair + "\". Write " + form + ", once for each");
            }
        }
        return pairs;
    }

    private static long time(String text) {
        try {
            // Fewer digits are seconds, or a date with no dashes.
            return text.matches("\\d{12,15}")
                    ? Long.parseLong(text)
                    : OffsetDateTime.parse(text.replaceFirst(" ", "T"))
                            .toInstant()
                            .toEpochMilli();
        } catch (DateTimeParseException | ArithmeticException e) {
            throw new IllegalArgumentException(
                    "until is \"" + text + "\". Write a time with its zone, as 2026-03-01T14:30:00Z or "
                            + "2026-03-01T15:30+01:00, or milliseconds since 1970",
                    e);
        }
    }

    private static Acls acls(String text) {
        return Stream.of(Acls.values())
                .filter(kind -> kind.name().equalsIgnoreCase(text))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("acls is \"" + text + "\". Write topics, all or none"));
    }

    boolean has(Flag flag) {
        return flags.contains(flag);
    }

    Request ofAllTime() {
        return new Request(topics, topicIds, renames, prefix, null, settings, acls, flags);
    }

    String nameOf(String topic) {
        return renames.getOrDefault(topic, prefix + topic);
    }

    /** One life of each topic that is asked for. */
    public List<Survey.Topic> choose(List<Survey.Topic> archived) throws IOException {
        Predicate<String> wanted = Definition.selector(topics);
        Map<String, Survey.Topic> chosen = new TreeMap<>();
        for (Survey.Topic life : archived) {
            boolean isLater = until != null && life.firstSeen() > until;
            if (wanted.test(life.name())) {
                chosen.merge(
                        life.name(),
                        life,
                        (older, newer) -> topicIds.contains(older.id()) || (isLater && !topicIds.contains(newer.id()))
                                ? older
                                : newer);
            }
        }
        if (chosen.isEmpty()) {
            throw new IOException(
                    "the archive has no topic that matches " + topics + ". 'corvid archive status' lists them");
        }
        Set<String> ids = chosen.values().stream().map(Survey.Topic::id).collect(toSet());
        Optional<String> unknown = Stream.concat(
                        topicIds.stream().filter(id -> !ids.contains(id)),
                        renames.keySet().stream().filter(name -> !chosen.containsKey(name)))
                .findFirst();
        if (unknown.isPresent()) {
            throw new IOException(unknown.get() + " is not among the topics to restore. Check its spelling");
        }
        checkNames(chosen.keySet());
        return List.copyOf(chosen.values());
    }

    private void checkNames(Set<String> topicNames) throws IOException {
        Set<String> taken = new HashSet<>();
        for (String topic : topicNames) {
            String name = nameOf(topic);
            if (!name.matches("[\\w.-]{1,249}") || name.matches("\\.\\.?|[_.]{2}.*|" + ClusterGuards.USUAL_SCHEMAS)) {
                throw new IOException(topic + " cannot be named \"" + name + "\". Use up to 249 letters, digits, "
                        + "dots, dashes and underscores, and no name of the cluster's own topics");
            }
            if (!taken.add(OwnRules.twin(name))) {
                throw new IOException("two topics would be named " + name + ". Rename one");
            }
        }
    }
}
