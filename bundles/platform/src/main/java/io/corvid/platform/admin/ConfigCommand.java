package io.corvid.platform.admin;

import io.corvid.api.audit.Act;
import io.corvid.api.command.Command;
import io.corvid.api.command.CommandException;
import io.corvid.api.command.Invocation;
import io.corvid.platform.NodeManager;
import io.corvid.platform.Undisclosed;
import io.corvid.platform.config.Masking;
import io.corvid.platform.config.Settings;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** {@code corvid config set | unset}. It never repeats a value, which may be secret. */
@Component(property = Command.NAME + "=config")
public final class ConfigCommand implements Command {
    private static final Logger LOG = LoggerFactory.getLogger(ConfigCommand.class);

    private final NodeManager node;

    @Activate
    public ConfigCommand(@Reference NodeManager node) {
        this.node = node;
    }

    @Override
    public void run(Invocation user) throws CommandException {
        Words words = new Words(user.arguments());
        String outcome = switch (words.verb()) {
            case "set" -> set(words.operand().split("=", 2), user);
            case "unset" -> unset(words.operand(), user);
            default -> throw words.unknown();
        };
        LOG.info("{}", outcome);
        user.print(outcome);
    }

    private String set(String[] keyAndValue, Invocation user) throws CommandException {
        if (keyAndValue.length != 2) {
            throw new CommandException("Write the setting as KEY=VALUE.");
        }
        change(
                keyAndValue[0],
                keyAndValue[1].strip(),
                current -> current.withSetting(keyAndValue[0], keyAndValue[1]),
                user);
        return "Set " + Settings.canonical(keyAndValue[0]) + ".";
    }

    private String unset(String key, Invocation user) throws CommandException {
        String fromFile = node.intent().started().values().get(Settings.canonical(key));
        change(key, fromFile, current -> current.withoutSetting(key), user);
        return "Unset " + Settings.canonical(key) + ".";
    }

    private void change(String typedKey, @Nullable String value, NodeManager.Change change, Invocation user)
            throws CommandException {
        String key = Settings.canonical(typedKey);
        Map<String, @Nullable String> values = new LinkedHashMap<>();
        values.put("old", shown(key, node.intent().settings().values().get(key)));
        values.put("new", shown(key, value));
        user.audited(
                Act.of("config.alter", key).with("resourceType", "node").with("changes", Map.of(key, values)), act -> {
                    try {
                        node.change(change, Set.of(), user);
                        return act;
                    } catch (CommandException e) {
                        throw new CommandException(e.getMessage(), new Undisclosed("INVALID_CONFIG"));
                    }
                });
    }

    private static @Nullable String shown(String key, @Nullable String value) {
        return value == null ? null : Masking.shown(key, value);
    }
}
