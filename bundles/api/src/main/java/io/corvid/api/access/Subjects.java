package io.corvid.api.access;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lets Kafka's ACLs, which know no subjects, speak of them. */
public final class Subjects {
    private static final Pattern OF_TOPIC = Pattern.compile("([\\w.-]+)-(?:key|value)");

    private Subjects() {}

    /** The topic whose ACLs count: T for {@code T-key} and {@code T-value}, and {@code subject:S} for any other S. */
    public static String topicOf(String subject) {
        Matcher name = OF_TOPIC.matcher(subject);
        return name.matches() ? name.group(1) : "subject:" + subject;
    }
}
