package io.corvid.credentials.audit;

import static java.util.stream.Collectors.joining;

import io.corvid.api.audit.Act;
import io.corvid.api.audit.AuditLog;
import io.corvid.api.audit.Outcome;
import io.corvid.api.secret.Secrets;
import io.corvid.credentials.event.EventType;
import io.corvid.credentials.tls.Reloader;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Puts each reload of stores in the log and in the audit journal. */
public record ReloadAudit(AuditLog audit, Secrets secrets) implements Reloader.Observer {
    private static final Logger LOG = LoggerFactory.getLogger(ReloadAudit.class);

    @Override
    public void reloaded(List<Path> files, @Nullable String refusal) {
        String names = secrets.redact(files.stream().map(Path::toString).collect(joining(" and ")));
        Act reload = EventType.CERTIFICATE_RELOAD.on(names).by(AuditLog.NODE, "node");
        if (refusal == null) {
            LOG.info("Reloaded {}", names);
            audit.summarise(reload.ended(Outcome.SUCCESS, null));
        } else {
            LOG.warn("A replacement was refused, and the old one serves: {}", refusal);
            audit.summarise(reload.ended(Outcome.FAILURE, "REFUSED").with("reason", secrets.redact(refusal)));
        }
    }
}
