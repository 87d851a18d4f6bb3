package io.corvid.fuzzing;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Constructor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hands Jazzer's inputs to a target. Jazzer knows these two methods by their names. */
public final class Driver {
    private static @Nullable FuzzTarget target;

    private Driver() {}

    /** The arguments are the target's class, and the directory of its corpus. */
    public static void fuzzerInitialize(String[] arguments) throws Exception {
        Constructor<? extends FuzzTarget> constructor =
                Class.forName(arguments[0]).asSubclass(FuzzTarget.class).getDeclaredConstructor();
        constructor.setAccessible(true);
        target = constructor.newInstance();
        List<Input> seeds = target.seeds();
        for (int i = 0; i < seeds.size(); i++) {
            Files.write(Path.of(arguments[1], "seed-" + i), seeds.get(i).rest());
        }
    }

    public static void fuzzerTestOneInput(byte[] input) throws Exception {
        requireNonNull(target).check(Input.of(input));
    }
}
