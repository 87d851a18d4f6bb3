package io.corvid.broker.net;

/** A parsed request. It is run once, here or on the pool, or discarded. */
public interface Exchange {
    /** What a request does, as far as that decides where and when it may run. */
    enum Kind {
        PRODUCE,
        CONSUME,
        REPLICATE,
        OTHER
    }

    Kind kind();

    /** Whether it is little work, in code that is known not to block, and so may run on an event loop. */
    boolean isLight();

    /**
     * Runs it on this thread. A Produce is in the log when this returns, though its reply may come later.
     *
     * @return false, with nothing done, if just now it would have to wait
     */
    boolean runHere();

    /** Hands it to the engine's threads without waiting. */
    void runOnPool();

    void discard();
}
