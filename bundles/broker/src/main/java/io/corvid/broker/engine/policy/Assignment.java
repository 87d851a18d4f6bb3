package io.corvid.broker.engine.policy;

import static java.util.stream.Collectors.joining;

import io.corvid.credentials.guards.Guards;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A topic's policies. It is stored as the cluster-wide setting {@code corvid.policy.TOPIC}, with the value
 * {@code 1 POLICY,POLICY OPTION=VALUE ...}, whose 1 is the version of this format.
 */
record Assignment(List<String> policies, Map<String, String> options) {
    static final String PREFIX = Guards.POLICY_PREFIX;

    /** No service has this name, so the topic stays closed. */
    private static final Assignment UNREADABLE = new Assignment(List.of(Guards.LATER_POLICY), Map.of());

    private static final Pattern POLICY = Pattern.compile("[\\w.-]{1,200}");
    private static final Pattern OPTION = Pattern.compile("([\\w.-]{1,200})=([^\\s\\p{Cc}$]{0,400})");
    private static final int MOST_WORDS = 20;

    /** Throws {@link IllegalArgumentException} with a message for the user. */
    static Assignment parse(String policies, List<String> options) {
        List<String> names =
                Stream.of(policies.split(",", -1)).map(String::strip).distinct().toList();
        if (!names.stream().allMatch(POLICY.asMatchPredicate()) || names.size() + options.size() > MOST_WORDS) {
            throw new IllegalArgumentException("Name the policies with commas between them, as in schema-id,encrypted. "
                    + "A topic takes " + MOST_WORDS + " policies and options in all.");
        }
        Map<String, String> values = new TreeMap<>();
        for (String option : options) {
            Matcher parts = OPTION.matcher(option.strip());
            if (!parts.matches()) {
                throw new IllegalArgumentException(
                        "Write an option as NAME=VALUE, with no space or dollar sign, and up to 400 characters.");
            }
            values.put(parts.group(1), parts.group(2));
        }
        return new Assignment(names, Collections.unmodifiableMap(values));
    }

    /** Reads what {@link #toString} writes. */
    static Assignment parse(String text) {
        List<String> words = List.of(text.split(" ", -1));
        return parse(words.get(0), words.subList(1, words.size()));
    }

    /** By topic. */
    static Map<String, Assignment> in(Map<String, String> settings) {
        Map<String, Assignment> byTopic = new HashMap<>();
        settings.forEach((key, value) -> {
            if (key.startsWith(PREFIX)) {
                byTopic.put(key.substring(PREFIX.length()), decode(value));
            }
        });
        return byTopic;
    }

    private static Assignment decode(String value) {
        try {
            return value.startsWith(Guards.POLICY_FORMAT)
                    ? parse(value.substring(Guards.POLICY_FORMAT.length()))
                    : UNREADABLE;
        } catch (IllegalArgumentException e) {
            return UNREADABLE;
        }
    }

    String encode() {
        return Guards.POLICY_FORMAT + this;
    }

    @Override
    public String toString() {
        return options.entrySet().stream()
                .map(option -> " " + option.getKey() + "=" + option.getValue())
                .collect(joining("", String.join(",", policies), ""));
    }
}
