package io.corvid.platform.admin;

import io.corvid.api.command.Command;
import io.corvid.api.command.CommandException;
import io.corvid.api.command.Invocation;
import io.corvid.credentials.config.PropertiesFile;
import io.corvid.credentials.event.EventType;
import io.corvid.platform.NodeManager;
import io.corvid.platform.StartSettings;
import io.corvid.platform.Undisclosed;
import io.corvid.platform.config.Masking;
import io.corvid.platform.config.Settings;
import io.corvid.platform.plan.Intent;
import io.corvid.platform.plan.Reload;
import java.io.ByteArrayInputStream;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** {@code corvid config set | unset | diff | reload}. It never repeats a value, which may be secret. */
@Component(property = Command.NAME + "=config")
public final class ConfigCommand implements Command {
    private static final Logger LOG = LoggerFactory.getLogger(ConfigCommand.class);

    private record Difference(List<String> live, List<String> restart) {}

    private final NodeManager node;
    private final StartSettings start;

    @Activate
    public ConfigCommand(@Reference NodeManager node, @Reference StartSettings start) {
        this.start = start;
        this.node = node;
    }

    @Override
    public void run(Invocation user) throws CommandException {
        Words words = new Words(user.arguments());
        switch (words.verb()) {
            case "diff" -> report(diff(words), false, user);
            case "reload" -> report(reload(user), true, user);
            case "set" -> tell(set(words.operand().split("=", 2), user), user);
            case "unset" -> tell(unset(words.operand(), user), user);
            default -> throw words.unknown();
        }
    }

    private static void tell(String outcome, Invocation user) {
        LOG.info("{}", outcome);
        user.print(outcome);
    }

    /** The command line sends the file's content, in base 64. */
    private Reload diff(Words words) throws CommandException {
        byte[] content = Base64.getDecoder().decode(words.operand());
        return Reload.of(
                node.intent(),
                start.withFile(PropertiesFile.read("that was given", () -> new ByteArrayInputStream(content))));
    }

    private Reload reload(Invocation user) throws CommandException {
        Settings fresh = start.withFile(PropertiesFile.read(start.configFile()));
        new Intent(node.intent().catalog(), fresh, node.intent().changes()).check();
        Reload reload = Reload.of(node.intent(), fresh);
        if (!reload.live().isEmpty()) {
            Map<String, Object> changes = new TreeMap<>();
            reload.live()
                    .forEach(key -> changes.put(
                            key,
                            values(key, node.intent().started(), fresh.values().get(key))));
            audited(
                    start.configFile().toString(),
                    changes,
                    current -> Reload.of(current, fresh).next(),
                    user);
        }
        return reload;
    }

    private static void report(Reload reload, boolean applied, Invocation user) {
        if (user.wantsJson()) {
            user.print(Output.json(new Difference(reload.live(), reload.restart())));
            return;
        }
        reload.live()
                .forEach(key ->
                        user.print(key + (applied ? " has changed." : " can change with 'corvid config reload'.")));
        reload.restart().forEach(key -> user.print(key + " changes when the node starts again."));
        if (reload.live().isEmpty() && reload.restart().isEmpty()) {
            user.print("The node runs with these settings.");
        }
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
        audited(key, Map.of(key, values(key, node.intent().settings(), value)), change, user);
    }

    private static Map<String, @Nullable String> values(String key, Settings old, @Nullable String value) {
        Map<String, @Nullable String> values = new LinkedHashMap<>();
        values.put("old", shown(key, old.values().get(key)));
        values.put("new", shown(key, value));
        return values;
    }

    private void audited(String subject, Map<String, Object> changes, NodeManager.Change change, Invocation user)
            throws CommandException {
        user.audited(
                EventType.CONFIG_ALTER.on(subject).with("resourceType", "node").with("changes", changes), act -> {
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
