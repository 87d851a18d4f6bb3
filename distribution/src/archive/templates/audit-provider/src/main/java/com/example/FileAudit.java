package com.example;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.DSYNC;

import io.corvid.api.audit.AuditEvent;
import io.corvid.api.audit.AuditProvider;
import io.corvid.api.node.Node;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Appends each audit event to a file, as a line of JSON. */
@Component(configurationPid = "corvid.plugin.my-plugin", property = AuditProvider.NAME + "=my-plugin")
public final class FileAudit implements AuditProvider {
    private final Path file;

    /** A change to a setting makes a new instance, which goes on where the old one stopped. */
    @Activate
    public FileAudit(Map<String, Object> settings, @Reference Node node) {
        this(node.dataDirectory().resolve(pathIn(settings)));
    }

    FileAudit(Path file) {
        this.file = file;
    }

    private static String pathIn(Map<String, Object> settings) {
        return settings.getOrDefault("path", "logs/my-plugin.jsonl").toString();
    }

    /** It may block. If it throws, the batch is offered again. */
    @Override
    public void store(List<AuditEvent> batch) throws IOException {
        Files.write(file, batch.stream().map(AuditEvent::toJson).toList(), CREATE, APPEND, DSYNC);
    }
}
