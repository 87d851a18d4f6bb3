package io.corvid.broker.engine;

import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import kafka.network.RequestChannel.Request;

/** What a {@link Checkpoint} must know of the handlers behind it. */
interface Role {
    /** It is called first, on the thread that goes on to handle the request. */
    default void begin(Request request) {}

    /** Whether they pass such a request to the controller, if it is one that Kafka forwards. */
    boolean forwards(Request request);

    /** Whether they are those of a controller that is not the active one. */
    default boolean standsBy() {
        return false;
    }

    /** Completes with whether the request's records may go on. */
    default CompletableFuture<Boolean> screen(Request request) {
        return Checkpoint.PASS;
    }

    static Role ofController(BooleanSupplier isActive) {
        return new Role() {
            @Override
            public boolean forwards(Request request) {
                return false;
            }

            @Override
            public boolean standsBy() {
                return !isActive.getAsBoolean();
            }
        };
    }
}
