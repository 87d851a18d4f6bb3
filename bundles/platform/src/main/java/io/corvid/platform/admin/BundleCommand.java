package io.corvid.platform.admin;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.corvid.api.command.Command;
import io.corvid.api.command.CommandException;
import io.corvid.api.command.Invocation;
import io.corvid.api.node.Node;
import io.corvid.boot.BundleJar;
import io.corvid.boot.Feature;
import io.corvid.credentials.Options;
import io.corvid.credentials.event.EventType;
import io.corvid.platform.NodeManager;
import io.corvid.platform.NodeStatus;
import io.corvid.platform.plan.Candidate;
import io.corvid.platform.plan.Catalog;
import io.corvid.platform.plan.Plan;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** {@code corvid bundle list | install | restart | uninstall}. */
@Component(property = Command.NAME + "=bundle")
public final class BundleCommand implements Command {
    private static final Logger LOG = LoggerFactory.getLogger(BundleCommand.class);

    private record Row(
            String name,
            String version,
            String state,
            String origin,
            @Nullable String feature,
            String jar) {
        static Row of(Candidate candidate, boolean broken, @Nullable String feature) {
            String version = candidate.jar().version().toString();
            return new Row(
                    candidate.name(),
                    version,
                    broken ? "failed" : "active",
                    candidate.origin().label(),
                    feature,
                    candidate.jar().file().toString());
        }

        List<String> cells() {
            return List.of(name, version, state, origin, requireNonNullElse(feature, ""));
        }
    }

    private final NodeManager node;
    private final boolean isController;

    @Activate
    public BundleCommand(@Reference NodeManager node, @Reference Node settings) {
        this.node = node;
        isController =
                settings.kafkaSettings().getOrDefault("process.roles", "").contains("controller");
    }

    @Override
    public void run(Invocation user) throws CommandException {
        Words words = new Words(user.arguments());
        switch (words.verb()) {
            case "list" -> list(user);
            case "install" ->
                install(user.workingDirectory().resolve(words.operand()), Options.isOn(user, "if-changed"), user);
            case "restart" -> restart(node.intent().bundleNamed(words.operand()), user);
            case "uninstall" -> uninstall(node.intent().bundleNamed(words.operand()), user);
            default -> throw words.unknown();
        }
    }

    private void list(Invocation user) {
        Catalog catalog = node.intent().catalog();
        NodeStatus status = node.status();
        Set<String> broken = status.broken();
        List<Row> rows = Stream.concat(
                        catalog.bundlesOf(Feature.CORE).stream()
                                .map(name ->
                                        Row.of(requireNonNull(catalog.builtIn().get(name)), false, Feature.CORE)),
                        status.plan().bundles().values().stream()
                                .map(entry -> Row.of(
                                        entry.candidate(),
                                        broken.contains(entry.jar().name()),
                                        entry.feature())))
                .sorted(comparing(Row::name))
                .toList();
        if (user.wantsJson()) {
            user.print(Output.json(rows));
        } else {
            Stream<List<String>> heading = Stream.of(List.of("NAME", "VERSION", "STATE", "ORIGIN", "FEATURE"));
            Output.table(
                    user, Stream.concat(heading, rows.stream().map(Row::cells)).toList());
        }
    }

    private boolean runsAlready(Path file) {
        NodeStatus status = node.status();
        Plan.Entry entry = status.plan().bundles().get(nameIn(file));
        try {
            return entry != null
                    && !status.broken().contains(entry.jar().name())
                    && Files.mismatch(file, entry.jar().file()) < 0;
        } catch (IOException refusedLater) {
            return false;
        }
    }

    private void install(Path file, boolean onlyIfChanged, Invocation user) throws CommandException {
        if (onlyIfChanged && runsAlready(file)) {
            user.print("Unchanged: the node runs this very jar.");
            return;
        }
        user.audited(EventType.BUNDLE_INSTALL.on(nameIn(file)).with("file", file.toString()), act -> {
            BundleJar jar = node.install(file, user).jar();
            announce("Installed " + jar.name() + " " + jar.version() + ".", user);
            if (!isController && node.intent().changes().authorizers().contains(jar.name())) {
                user.print("Install it on the controllers too: they, not this node, "
                        + "authorize changes to topics and ACLs.");
            }
            return act.on(jar.name()).with("version", jar.version().toString()).with("sha256", sha256(jar.file()));
        });
    }

    private static String nameIn(Path file) {
        try {
            return Files.isRegularFile(file) ? BundleJar.read(file).name() : file.toString();
        } catch (IOException refusedLater) {
            return file.toString();
        }
    }

    private static @Nullable String sha256(Path file) {
        try (DigestInputStream in =
                new DigestInputStream(Files.newInputStream(file), MessageDigest.getInstance("SHA-256"))) {
            in.transferTo(OutputStream.nullOutputStream());
            return HexFormat.of().formatHex(in.getMessageDigest().digest());
        } catch (IOException | NoSuchAlgorithmException e) {
            LOG.warn("Cannot take the digest of {}: {}", file, e.toString());
            return null;
        }
    }

    private void restart(String name, Invocation user) throws CommandException {
        node.intent().refuseCore(name);
        node.change(EventType.BUNDLE_RESTART.on(name), current -> current, Set.of(name), user);
        announce("Restarted " + name + ".", user);
    }

    private void uninstall(String name, Invocation user) throws CommandException {
        boolean returns = node.intent().catalog().plugins().containsKey(name);
        node.change(EventType.BUNDLE_UNINSTALL.on(name), current -> current.withoutBundle(name), Set.of(), user);
        announce("Uninstalled " + name + ".", user);
        if (returns) {
            user.print("Delete its jar from plugins/ too, or the next start installs it again.");
        }
    }

    private static void announce(String outcome, Invocation user) {
        LOG.info("{}", outcome);
        user.print(outcome);
    }
}
