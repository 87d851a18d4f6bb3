package io.corvid.console.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.corvid.console.web.Assets;
import java.io.IOException;
import java.io.PrintStream;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** The one-time link with which whoever started a lone node makes its first administrator. It is thread-safe. */
public final class Invitation {
    private static final int TOKEN_BYTES = 32;

    private final String address;
    private final PrintStream terminal;
    private @Nullable String token;

    /** The link goes to the terminal alone, and to no log. */
    public Invitation(String address, PrintStream terminal) {
        this.address = address;
        this.terminal = terminal;
    }

    /** Only the first call prints. A browser sends no server what follows the {@code #}. */
    public synchronized void offer() {
        if (token == null) {
            byte[] bytes = new byte[TOKEN_BYTES];
            new SecureRandom().nextBytes(bytes);
            token = Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
            terminal.println("The console has no user yet. Make its first administrator, once, at " + address
                    + Assets.ROOT + "/setup#" + token);
        }
    }

    public synchronized boolean isOpen() {
        return token != null;
    }

    /** Runs the step, after which the link is spent, unless the step fails. Returns false if the token is wrong. */
    public synchronized boolean redeem(String given, Caller.Step step) throws IOException {
        if (token == null || !MessageDigest.isEqual(token.getBytes(UTF_8), given.getBytes(UTF_8))) {
            return false;
        }
        step.run();
        token = null;
        return true;
    }
}
