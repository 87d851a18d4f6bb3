package io.corvid.api.access;

/** The outcome of a chain: the decision that counted, and whose it was. */
public final class Ruling {
    /** Every authorizer abstained, which refuses the request. */
    public static final Ruling NOBODY_ALLOWS =
            new Ruling("none", Decision.of(Decision.Verdict.ABSTAIN, () -> "no authorizer allows it"));

    private final String authorizer;
    private final Decision decision;

    public Ruling(String authorizer, Decision decision) {
        this.authorizer = authorizer;
        this.decision = decision;
    }

    public String authorizer() {
        return authorizer;
    }

    public Decision decision() {
        return decision;
    }

    public boolean allows() {
        return decision.verdict() == Decision.Verdict.ALLOW;
    }

    /** Whether an authorizer said DENY, and did not just leave the request unallowed. */
    public boolean denies() {
        return decision.verdict() == Decision.Verdict.DENY;
    }

    /** The rule of the chain: the first DENY counts, and otherwise the first ALLOW. */
    public Ruling then(Ruling next) {
        return denies() || (!next.denies() && (allows() || !next.allows())) ? this : next;
    }

    @Override
    public String toString() {
        return authorizer + " " + decision;
    }
}
