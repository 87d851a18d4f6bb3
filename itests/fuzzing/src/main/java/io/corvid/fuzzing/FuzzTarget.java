package io.corvid.fuzzing;

import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * A parser with its oracle. {@code itests/fuzz} finds it by its name, {@code NAMEFuzzTest}, and gives one instance all
 * inputs, one at a time. An ordinary build runs only its seeds.
 */
public interface FuzzTarget {
    /** The inputs from which the fuzzer starts. */
    List<Input> seeds() throws Exception;

    /** Throws if the product does wrong with this input, which may be any. */
    void check(Input input) throws Exception;

    @Test
    default void itsSeedsPass() throws Exception {
        List<Input> seeds = seeds();

        assertFalse(seeds.isEmpty());
        assertAll(seeds.stream().map(seed -> () -> check(seed)));
    }
}
