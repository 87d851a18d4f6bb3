package io.corvid.http;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.osgi.service.component.ComponentException;

/** Where a listener is, and whether it has TLS. As in Kafka's listeners, no host means every interface. */
record ListenerAddress(boolean secure, String host, int port) {
    private static final Pattern FORM = Pattern.compile("(?i)http(s?)://([\\w.-]+|\\[[\\p{XDigit}:.]+]|):(\\d{1,5})/?");
    private static final int HIGHEST_PORT = 65535;

    static Optional<ListenerAddress> of(String text) {
        Matcher parts = FORM.matcher(text);
        return parts.matches() && Integer.parseInt(parts.group(3)) <= HIGHEST_PORT
                ? Optional.of(new ListenerAddress(
                        !parts.group(1).isEmpty(), parts.group(2), Integer.parseInt(parts.group(3))))
                : Optional.empty();
    }

    static ListenerAddress parse(String key, String text) {
        return of(text).orElseThrow(() -> new ComponentException(key + " is \"" + text
                + "\". Write it as http://HOST:PORT or https://HOST:PORT, or leave it empty for no listener."));
    }

    InetSocketAddress resolve() throws UnknownHostException {
        return host.isEmpty() ? new InetSocketAddress(port) : new InetSocketAddress(InetAddress.getByName(host), port);
    }

    ListenerAddress withPort(int bound) {
        return new ListenerAddress(secure, host, bound);
    }

    @Override
    public String toString() {
        return (secure ? "https://" : "http://") + host + ":" + port;
    }
}
