package io.corvid.connect.rest;

import io.corvid.api.audit.Act;
import io.corvid.api.audit.AuditLog;
import java.net.InetAddress;

/** Who a request is from, also when another worker has forwarded it. */
record Caller(String principal, InetAddress address) {
    /** Another worker, on its own business. No login gives this principal. */
    static Caller worker(InetAddress address) {
        return new Caller(AuditLog.NODE, address);
    }

    boolean isWorker() {
        return principal.equals(AuditLog.NODE);
    }

    Act sign(Act act) {
        return act.by(principal, address.getHostAddress());
    }
}
