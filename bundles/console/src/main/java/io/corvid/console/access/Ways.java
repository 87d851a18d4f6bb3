package io.corvid.console.access;

import io.corvid.credentials.http.ListenerAddress;
import io.corvid.credentials.http.Way;
import java.io.IOException;
import java.util.Set;

/**
 * How people may log in, which follows from the settings of the HTTP listener.
 *
 * @param listener whether the listener asks for a certificate or a Kerberos ticket
 */
public record Ways(boolean password, boolean listener) {
    /** A password never crosses a network in clear. */
    public static Ways of(ListenerAddress address, String authentication) throws IOException {
        boolean loopback = address.resolve().getAddress().isLoopbackAddress();
        Set<Way> ways = Way.chosen("corvid.http.authentication", authentication, address.secure(), loopback);
        return new Ways(
                ways.contains(Way.PASSWORD) || (ways.isEmpty() && (loopback || address.secure())),
                ways.contains(Way.CERTIFICATE) || ways.contains(Way.KERBEROS));
    }
}
