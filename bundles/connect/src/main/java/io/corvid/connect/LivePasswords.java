package io.corvid.connect;

import io.corvid.api.http.Passwords;
import java.io.IOException;
import org.osgi.framework.BundleContext;
import org.osgi.util.tracker.ServiceTracker;

/** Checks passwords with whichever service has them at present, so that replacing it disturbs no connector. */
final class LivePasswords extends ServiceTracker<Passwords, Passwords> {
    LivePasswords(BundleContext context) {
        super(context, Passwords.class, null);
    }

    boolean match(String user, String password) throws IOException {
        Passwords current = getService();
        if (current == null) {
            throw new IOException("the bundle users does not run at present");
        }
        return current.match(user, password);
    }
}
