package io.corvid.registry.rules;

import io.corvid.registry.model.Subject;
import java.util.Set;

/** Which names a subject may be given. */
final class Names {
    private static final int LONGEST = 1000;
    /** What bytes that are not UTF-8 become, so that different names would be one. */
    private static final char UNDECODED = 0xFFFD;

    private static final Set<String> RESERVED = Set.of("__GLOBAL", "__EMPTY");

    private Names() {}

    static void requireScopeOrSubject(Subject subject) {
        String text = subject.toString();
        if (text.length() > LONGEST
                || RESERVED.contains(subject.name())
                || text.chars().anyMatch(each -> Character.isISOControl(each) || each == UNDECODED)) {
            throw new Refusal(
                    Code.INVALID_SUBJECT,
                    "The specified subject is not valid. A subject has up to " + LONGEST
                            + " characters of UTF-8 and no control character, and is not __GLOBAL or __EMPTY.");
        }
    }

    static void requireSubject(Subject subject) {
        requireScopeOrSubject(subject);
        if (subject.isScope() || subject.context().equals(Subject.GLOBAL.context())) {
            throw new Refusal(
                    Code.INVALID_SUBJECT,
                    "The specified subject is not valid: " + subject.qualified() + " can only hold settings.");
        }
    }
}
