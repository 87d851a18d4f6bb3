package io.corvid.boot;

import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A set of bundles, as bnd resolved it at build time.
 *
 * @param bundles symbolic names, with everything that the feature depends on
 * @param switches the settings that are {@code true} wherever it runs
 */
public record Feature(String name, String description, List<String> bundles, List<String> switches) {
    /** The bundles that the launcher starts and that change only with a new process. */
    public static final String CORE = "core";

    /** The bundles that every node runs beside its features. */
    public static final String BASE = "base";

    private static final Pattern RUN_BUNDLE = Pattern.compile("([\\w.-]+);version=");

    static Feature parse(String name, String bndrun) throws IOException {
        Properties instructions = new Properties();
        instructions.load(new StringReader(bndrun));
        List<String> bundles = RUN_BUNDLE
                .matcher(instructions.getProperty("-runbundles", ""))
                .results()
                .map(match -> match.group(1))
                .toList();
        List<String> switches = Stream.of(
                        instructions.getProperty("switches", "").split("[,\\s]+", -1))
                .filter(key -> !key.isEmpty())
                .toList();
        return new Feature(name, instructions.getProperty("description", ""), bundles, switches);
    }

    /** Whether users may turn it on and off. */
    public boolean isOptional() {
        return !name.equals(CORE) && !name.equals(BASE);
    }
}
