package io.corvid.platform.config;

import io.corvid.api.command.CommandException;
import java.util.List;
import java.util.OptionalLong;

/**
 * One of our settings, as a bundle's {@code @ObjectClassDefinition} declares it.
 *
 * @param name a name that ends with a dot stands for every key that starts with it
 * @param pid the configuration that receives it
 * @param options the values that it takes, or none if it takes any
 * @param least for a whole number, the least that it may be
 */
public record Key(String name, String pid, List<String> options, OptionalLong least) {
    public Key(String name, String pid, List<String> options) {
        this(name, pid, options, OptionalLong.empty());
    }

    boolean covers(String key) {
        return name.endsWith(".") ? key.startsWith(name) && !key.equals(name) : key.equals(name);
    }

    /** Returns the value as the bundle spells it. */
    String checked(String value) throws CommandException {
        return checked(value, "\"" + value + "\"");
    }

    String checked(String value, String shown) throws CommandException {
        if (least.isPresent() && !(value.matches("-?\\d{1,18}") && Long.parseLong(value) >= least.getAsLong())) {
            throw new CommandException(
                    name + " is " + shown + ". Set it to a whole number of at least " + least.getAsLong() + ".");
        }
        if (options.isEmpty()) {
            return value;
        }
        return options.stream()
                .filter(value::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> new CommandException(
                        name + " is " + shown + ". Set it to " + String.join(" or ", options) + "."));
    }
}
