package io.corvid.credentials.tls;

import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.SSLContext;

/** The JDK's TLS on stores that reload. Ask it anew for each connection. */
public final class LiveContext {
    /** What was loaded at one time. */
    public record Loaded(Stores stores, PeerRules rules, SSLContext context) {}

    private final TlsWatch watch;
    private final Reloader<Loaded> reloader;

    /** The exception's message is for the user. */
    public LiveContext(StoreSettings settings, Naming naming, TlsWatch watch) throws IOException {
        this.watch = watch;
        reloader = watch.watch(settings.files(), previous -> {
            Stores stores = settings.load().checkValid(Instant.now());
            if (previous != null) {
                stores.checkReplaces(previous.stores());
            }
            PeerRules rules = PeerRules.of(watch, naming, stores);
            return new Loaded(stores, rules, stores.context(rules));
        });
    }

    public Loaded current() {
        return reloader.current();
    }

    /** What needs attention, as sentences. */
    public List<String> warnings(Instant now) {
        List<String> warnings =
                new ArrayList<>(current().stores().warnings(now, watch.options().expiryWarning()));
        reloader.trouble().ifPresent(warnings::add);
        warnings.addAll(watch.warnings(now));
        return warnings;
    }
}
