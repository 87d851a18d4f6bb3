package io.corvid.credentials;

/** Knows this machine's own addresses by their spelling. Names are not looked up, since what they mean can change. */
public final class Loopback {
    /** A regular expression for a host as a URL has it, in lower case. */
    public static final String HOST = "(?:localhost|127(?:\\.\\d{1,3}){3}|\\[::1])";

    private Loopback() {}

    public static boolean is(String host) {
        return host.matches("(?i)" + HOST);
    }
}
