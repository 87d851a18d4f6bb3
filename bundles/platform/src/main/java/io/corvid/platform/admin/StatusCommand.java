package io.corvid.platform.admin;

import io.corvid.api.command.Command;
import io.corvid.api.command.CommandException;
import io.corvid.api.command.Invocation;
import io.corvid.api.secret.Secrets;
import io.corvid.boot.Launch;
import io.corvid.platform.NodeManager;
import io.corvid.platform.NodeStatus;
import io.corvid.platform.config.Masking;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** {@code corvid status}. It fails unless the node is ready, so that scripts can wait on it. */
@Component(property = Command.NAME + "=status")
public final class StatusCommand implements Command {

    private record Check(String bundle, String state, String detail) {}

    private record Report(
            boolean ready,
            String version,
            long pid,
            String data,
            Set<String> features,
            List<Check> checks,
            Map<String, String> overrides,
            List<String> problems) {}

    private final NodeManager node;
    private final Launch launch;
    private final Secrets secrets;
    private final String version;

    @Activate
    public StatusCommand(
            BundleContext context, @Reference NodeManager node, @Reference Launch launch, @Reference Secrets secrets) {
        this.secrets = secrets;
        this.node = node;
        this.launch = launch;
        version = context.getBundle().getVersion().toString();
    }

    @Override
    public void run(Invocation user) throws CommandException {
        NodeStatus status = node.status();
        Report report = report(status);
        if (user.wantsJson()) {
            user.print(Output.json(report));
        } else {
            Output.table(user, rows(report));
        }
        if (!report.ready()) {
            throw new CommandException("The node is not ready. " + String.join(" ", status.obstacles()));
        }
    }

    private Report report(NodeStatus status) {
        Map<String, String> overrides = new TreeMap<>(node.intent().changes().settings());
        overrides.replaceAll(Masking::shown);
        List<Check> checks = status.findings().stream()
                .map(finding -> new Check(
                        finding.bundle(),
                        finding.health().state().name().toLowerCase(Locale.ROOT),
                        secrets.redact(finding.health().detail())))
                .toList();
        return new Report(
                status.obstacles().isEmpty(),
                version,
                ProcessHandle.current().pid(),
                launch.data().root().toString(),
                status.plan().features(),
                checks,
                overrides,
                status.warnings().stream().map(secrets::redact).toList());
    }

    private static List<List<String>> rows(Report report) {
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("Corvid " + report.version(), report.ready() ? "ready" : "not ready"));
        rows.add(List.of("Process", Long.toString(report.pid())));
        rows.add(List.of("Data", report.data()));
        rows.add(List.of("Features", String.join(", ", report.features())));
        report.checks().forEach(check -> rows.add(List.of(check.bundle(), check.state() + ": " + check.detail())));
        report.overrides().forEach((key, value) -> rows.add(List.of("Override", key + "=" + value)));
        report.problems().forEach(problem -> rows.add(List.of("Problem", problem)));
        return rows;
    }
}
