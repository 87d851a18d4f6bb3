package io.corvid.http;

import io.corvid.api.audit.AuditLog;
import io.corvid.api.health.Health;
import io.corvid.credentials.http.ListenerAddress;
import io.corvid.credentials.http.ListenerSettings;
import io.corvid.credentials.tls.Stores;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.ComponentException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A listener that its settings may switch off, and that does without its default port if that is taken. */
record OptionalListener(@Nullable Listener listener, String whyOff) implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(OptionalListener.class);

    static OptionalListener open(
            ListenerSettings settings, String defaultAddress, Listener.Purpose purpose, AuditLog audit) {
        String key = settings.key("listener");
        String address = Objects.toString(settings.values().get(key), defaultAddress);
        if (address.isEmpty()) {
            return new OptionalListener(null, "Off: " + key + " is empty");
        }
        try {
            return new OptionalListener(
                    Listener.open(ListenerAddress.parse(key, address), settings, purpose, audit), "");
        } catch (Listener.PortTaken e) {
            if (settings.values().containsKey(key)) {
                throw new ComponentException(e.getMessage());
            }
            // A stock server.properties asks for no such port, and must work where this one is taken.
            LOG.warn("{} The node goes on without HTTP there.", e.getMessage());
            return new OptionalListener(null, "Off. " + e.getMessage());
        } catch (IOException e) {
            throw new ComponentException(e.getMessage());
        }
    }

    Map<String, Stores> stores() {
        return listener == null ? Map.of() : listener.stores();
    }

    Health health() {
        return listener == null ? Health.ready(whyOff) : listener.health(List.of());
    }

    @Override
    public void close() {
        if (listener != null) {
            listener.close();
        }
    }
}
