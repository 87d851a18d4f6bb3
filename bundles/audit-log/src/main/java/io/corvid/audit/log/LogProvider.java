package io.corvid.audit.log;

import static java.util.stream.Collectors.joining;

import io.corvid.api.audit.AuditEvent;
import io.corvid.api.audit.AuditProvider;
import io.corvid.api.node.Node;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.osgi.service.component.ComponentException;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.Designate;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;

/** Appends each event to a file as a line of JSON. */
@Component(configurationPid = "corvid.audit.log", property = AuditProvider.NAME + "=audit-log", immediate = true)
@Designate(ocd = LogProvider.Config.class)
public final class LogProvider implements AuditProvider {
    /** The provider's settings. */
    @ObjectClassDefinition(
            name = "Audit to a file",
            description = "For the [provider](audit.md#providers) `audit-log`.")
    public @interface Config {
        @AttributeDefinition(description = "The file. A relative path starts at the data directory.")
        String corvid_audit_log_path() default "logs/audit.jsonl";

        @AttributeDefinition(
                description = "The size at which the file is compressed and a new one begun.",
                min = "1024")
        long corvid_audit_log_max_bytes() default 100L << 20;

        @AttributeDefinition(description = "How many compressed files are kept; 0 keeps all.", min = "0")
        long corvid_audit_log_max_files() default 100;
    }

    private final RotatingFile file;

    @Activate
    public LogProvider(Config config, @Reference Node node) {
        Path path = node.dataDirectory().resolve(config.corvid_audit_log_path());
        file = new RotatingFile(path, config.corvid_audit_log_max_bytes(), config.corvid_audit_log_max_files());
        try {
            file.append("");
        } catch (IOException e) {
            throw new ComponentException(
                    "Cannot write " + path + " (" + e
                            + "). Set corvid.audit.log.path to a file that this user may write.",
                    e);
        }
    }

    @Override
    public void store(List<AuditEvent> batch) throws IOException {
        try {
            file.append(batch.stream().map(AuditEvent::toJson).collect(joining("\n", "", "\n")));
        } catch (IOException e) {
            throw new IOException("the audit log cannot be written: " + e, e);
        }
    }
}
