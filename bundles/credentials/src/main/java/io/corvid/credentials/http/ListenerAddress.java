package io.corvid.credentials.http;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where a listener is, and whether it has TLS. As in Kafka's listeners, no host means every interface. */
public record ListenerAddress(boolean secure, String host, int port) {
    private static final Pattern FORM = Pattern.compile("(?i)http(s?)://([\\w.-]+|\\[[\\p{XDigit}:.]+]|):(\\d{1,5})/?");
    private static final int HIGHEST_PORT = 65535;

    public static Optional<ListenerAddress> of(String text) {
        Matcher parts = FORM.matcher(text);
        return parts.matches() && Integer.parseInt(parts.group(3)) <= HIGHEST_PORT
                ? Optional.of(new ListenerAddress(
                        !parts.group(1).isEmpty(), parts.group(2), Integer.parseInt(parts.group(3))))
                : Optional.empty();
    }

    /** The exception's message is for the user. */
    public static ListenerAddress parse(String key, String text) throws IOException {
        return of(text).orElseThrow(() -> new IOException(key + " is \"" + text
                + "\". Write it as http://HOST:PORT or https://HOST:PORT, or leave it empty for no listener."));
    }

    /** What to tell the user when the port is not to be had. */
    public String taken(String key, String cause) {
        return "Cannot listen on " + this + ": " + cause + ". Free the port, or set " + key + " to another.";
    }

    public InetSocketAddress resolve() throws UnknownHostException {
        return host.isEmpty() ? new InetSocketAddress(port) : new InetSocketAddress(InetAddress.getByName(host), port);
    }

    public ListenerAddress withPort(int bound) {
        return new ListenerAddress(secure, host, bound);
    }

    @Override
    public String toString() {
        return (secure ? "https://" : "http://") + host + ":" + port;
    }
}
