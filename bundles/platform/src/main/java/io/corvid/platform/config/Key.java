package io.corvid.platform.config;

import io.corvid.api.command.CommandException;
import java.util.List;

/**
 * One of our settings, as a bundle's {@code @ObjectClassDefinition} declares it.
 *
 * @param pid the configuration that receives it
 * @param options the values that it takes, or none if it takes any
 */
public record Key(String name, String pid, List<String> options) {

    /** Returns the value as the bundle spells it. */
    String checked(String value) throws CommandException {
        if (options.isEmpty()) {
            return value;
        }
        return options.stream()
                .filter(value::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> new CommandException(
                        name + " is \"" + value + "\". Set it to " + String.join(" or ", options) + "."));
    }
}
