package io.corvid.credentials.http;

import java.io.IOException;
import java.util.Base64;
import java.util.Optional;
import javax.net.ssl.SSLSession;
import javax.security.auth.login.LoginException;
import org.jspecify.annotations.Nullable;

/** One way to log in. Calls overlap, and may block. */
interface Method {
    /**
     * Returns the caller's name, or nothing if they did not try this way.
     *
     * @param authorization that header, or empty
     * @throws LoginException if they tried and failed. Its message is audited, and holds nothing that they sent
     * @throws IOException if it cannot be told at present
     */
    Optional<Caller> identify(String authorization, @Nullable SSLSession tls) throws LoginException, IOException;

    /** What a caller who has not logged in is offered in {@code WWW-Authenticate}. */
    Optional<String> challenge();

    /**
     * Who has logged in.
     *
     * @param proof for {@code WWW-Authenticate}, if the caller wants to verify the server
     */
    record Caller(String name, Optional<String> proof) {
        Caller(String name) {
            this(name, Optional.empty());
        }
    }

    /** The credentials of one scheme, if the header has that one. */
    static Optional<byte[]> credentials(String scheme, String authorization) throws LoginException {
        if (!authorization.regionMatches(true, 0, scheme + " ", 0, scheme.length() + 1)) {
            return Optional.empty();
        }
        try {
            return Optional.of(Base64.getDecoder()
                    .decode(authorization.substring(scheme.length()).strip()));
        } catch (IllegalArgumentException e) {
            throw new LoginException("The " + scheme + " credentials are not in base 64");
        }
    }
}
