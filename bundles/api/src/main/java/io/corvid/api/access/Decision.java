package io.corvid.api.access;

import static java.util.Objects.requireNonNull;

import java.util.function.Supplier;

/** An authorizer's answer, with the rule behind it for {@code corvid access explain} and the audit journal. */
public final class Decision {
    /** Leaves the request to the other authorizers. */
    public static final Decision ABSTAIN = new Decision(Verdict.ABSTAIN, () -> "no rule applies");

    /** What an authorizer says. */
    public enum Verdict {
        ALLOW,
        DENY,
        ABSTAIN
    }

    private final Verdict verdict;
    private final Supplier<String> rule;

    private Decision(Verdict verdict, Supplier<String> rule) {
        this.verdict = requireNonNull(verdict);
        this.rule = requireNonNull(rule);
    }

    /** The rule is a line for people that holds no secret. */
    public static Decision allow(String rule) {
        return of(Verdict.ALLOW, () -> rule);
    }

    /** The rule is a line for people that holds no secret. */
    public static Decision deny(String rule) {
        return of(Verdict.DENY, () -> rule);
    }

    /** For a rule that is put into words only when someone asks. */
    public static Decision of(Verdict verdict, Supplier<String> rule) {
        return new Decision(verdict, rule);
    }

    public Verdict verdict() {
        return verdict;
    }

    public String rule() {
        return rule.get();
    }

    @Override
    public String toString() {
        return verdict + ": " + rule();
    }
}
