package io.corvid.http;

import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.osgi.service.component.ComponentException;

/** The value of {@code corvid.http.listener}. */
final class ListenerAddress {
    private static final Pattern FORM = Pattern.compile("(?i)http://([\\w.-]+|\\[[\\p{XDigit}:.]+]|):(\\d{1,5})/?");
    private static final int HIGHEST_PORT = 65535;

    private ListenerAddress() {}

    /** As in Kafka's listeners, no host means every interface. */
    static InetSocketAddress parse(String listener) throws UnknownHostException {
        Matcher parts = FORM.matcher(listener);
        if (!parts.matches() || Integer.parseInt(parts.group(2)) > HIGHEST_PORT) {
            throw new ComponentException("corvid.http.listener is \"" + listener
                    + "\". Write it as http://HOST:PORT, or leave it empty for no HTTP server.");
        }
        int port = Integer.parseInt(parts.group(2));
        return parts.group(1).isEmpty()
                ? new InetSocketAddress(port)
                : new InetSocketAddress(InetAddress.getByName(parts.group(1)), port);
    }

    static String format(InetSocketAddress address) {
        return "http://" + NetUtil.toSocketAddressString(address);
    }
}
