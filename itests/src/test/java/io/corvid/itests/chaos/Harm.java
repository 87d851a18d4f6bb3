package io.corvid.itests.chaos;

/** A fault that is under way: what was done, and what an operator does to end it. */
record Harm(String story, Runnable remedy, Runnable cleanUp) {
    Harm(String story, Runnable remedy) {
        this(story, remedy, () -> {});
    }

    /** For what is over when its command returns. */
    static Harm over(String story) {
        return new Harm(story, () -> {});
    }

    Harm and(Harm other) {
        return new Harm(story + "; " + other.story, both(remedy, other.remedy), both(cleanUp, other.cleanUp));
    }

    private static Runnable both(Runnable first, Runnable second) {
        return () -> {
            first.run();
            second.run();
        };
    }
}
