package io.corvid.itests.support;

import java.util.concurrent.Callable;

/** Lets helpers fail a test without declaring how. */
public final class Unchecked {
    /** Code that returns nothing. */
    public interface Action {
        void run() throws Exception;
    }

    private Unchecked() {}

    public static <T> T get(Callable<T> action) {
        try {
            return action.call();
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    public static void run(Action action) {
        get(() -> {
            action.run();
            return null;
        });
    }
}
