package io.corvid.platform.admin;

import io.corvid.api.command.Command;
import io.corvid.api.command.CommandException;
import io.corvid.api.command.Invocation;
import io.corvid.credentials.event.EventType;
import io.corvid.platform.NodeManager;
import io.corvid.platform.plan.Intent;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** {@code corvid feature list | install | uninstall}. */
@Component(property = Command.NAME + "=feature")
public final class FeatureCommand implements Command {
    private static final Logger LOG = LoggerFactory.getLogger(FeatureCommand.class);

    private record Row(String name, boolean installed, String description) {
        List<String> cells() {
            return List.of(name, installed ? "installed" : "available", description);
        }
    }

    private final NodeManager node;

    @Activate
    public FeatureCommand(@Reference NodeManager node) {
        this.node = node;
    }

    @Override
    public void run(Invocation user) throws CommandException {
        Words words = new Words(user.arguments());
        switch (words.verb()) {
            case "list" -> list(user);
            case "install" -> change(words.operand(), true, user);
            case "uninstall" -> change(words.operand(), false, user);
            default -> throw words.unknown();
        }
    }

    private void list(Invocation user) throws CommandException {
        Intent intent = node.intent();
        Set<String> installed = intent.plan().features();
        List<Row> rows = intent.catalog().optionalFeatures().stream()
                .map(feature -> new Row(feature.name(), installed.contains(feature.name()), feature.description()))
                .toList();
        if (user.wantsJson()) {
            user.print(Output.json(rows));
        } else {
            Stream<List<String>> heading = Stream.of(List.of("NAME", "STATE", "DESCRIPTION"));
            Output.table(
                    user, Stream.concat(heading, rows.stream().map(Row::cells)).toList());
        }
    }

    private void change(String typed, boolean wanted, Invocation user) throws CommandException {
        String name = node.intent().catalog().feature(typed).name();
        node.change(
                (wanted ? EventType.FEATURE_INSTALL : EventType.FEATURE_UNINSTALL).on(name),
                current -> current.withFeature(name, wanted),
                Set.of(),
                user);
        String outcome = "The feature " + name + " is " + (wanted ? "installed." : "uninstalled.");
        LOG.info("{}", outcome);
        user.print(outcome);
    }
}
