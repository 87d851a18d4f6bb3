package io.corvid.credentials.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.corvid.api.http.Passwords;
import java.io.IOException;
import java.text.Normalizer;
import java.util.Optional;
import javax.net.ssl.SSLSession;
import javax.security.auth.login.LoginException;
import org.jspecify.annotations.Nullable;

/** HTTP's Basic scheme, for the users of {@code corvid user}. */
record PasswordLogin(Passwords passwords) implements Method {
    @Override
    public Optional<Caller> identify(String authorization, @Nullable SSLSession tls)
            throws LoginException, IOException {
        Optional<byte[]> given = Method.credentials("Basic", authorization);
        if (given.isEmpty()) {
            return Optional.empty();
        }
        // Systems differ in how they compose the same letters.
        String[] parts = Normalizer.normalize(new String(given.get(), UTF_8), Normalizer.Form.NFC)
                .split(":", 2);
        if (parts.length < 2 || !passwords.match(parts[0], parts[1])) {
            throw new LoginException("Invalid user name or password");
        }
        return Optional.of(new Caller(parts[0]));
    }

    @Override
    public Optional<String> challenge() {
        return Optional.of("Basic realm=\"Corvid\", charset=\"UTF-8\"");
    }
}
