package io.corvid.connect.rest;

import java.util.Map;
import java.util.Optional;

/** A request that was let in. It stays on one thread, where Kafka's resources pass it to the {@link Forwarder}. */
final class Exchange {
    /** Tells the worker that forwarded a request that this one's journal has it. */
    static final String AUDITED = "X-Corvid-Audited";

    private static final ThreadLocal<Exchange> CURRENT = new ThreadLocal<>();

    private final Caller caller;
    private final Map<String, String> headers;
    private boolean auditedElsewhere;

    private Exchange(Caller caller, Map<String, String> headers) {
        this.caller = caller;
        this.headers = headers;
    }

    /** The response will get these headers. */
    static void begin(Caller caller, Map<String, String> headers) {
        CURRENT.set(new Exchange(caller, headers));
    }

    static Optional<Exchange> current() {
        return Optional.ofNullable(CURRENT.get());
    }

    static void end() {
        CURRENT.remove();
    }

    Caller caller() {
        return caller;
    }

    Map<String, String> headers() {
        return headers;
    }

    void auditedElsewhere() {
        auditedElsewhere = true;
    }

    boolean isAuditedElsewhere() {
        return auditedElsewhere;
    }
}
