package io.corvid.secrets.vault.client;

import io.corvid.secrets.vault.client.VaultFailure.Kind;
import io.github.jopenlibs.vault.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps a token that works: it renews it, and logs in afresh when that is of no more use. It is thread-safe. */
final class Session {
    /** A call that needs a token. */
    interface Call {
        JsonObject make(String token) throws VaultFailure;
    }

    /** {@code granted} is zero for a token that never expires. */
    private record Token(String value, Duration granted, boolean renewable, Instant since) {
        boolean isDue(Instant now) {
            return !granted.isZero()
                    && !now.isBefore(since.plus(granted.multipliedBy(2).dividedBy(3)));
        }

        @Override
        public String toString() {
            return "a token";
        }
    }

    /** Vault locks out a role that fails five times in a quarter of an hour. */
    private static final Duration AFTER_REFUSAL = Duration.ofMinutes(5);

    private final Endpoint vault;
    private final VaultSettings settings;
    private final VaultSettings.Login login;
    private final Clock clock;
    private @Nullable Token token;
    private String refusal = "";
    private Instant refusedUntil = Instant.MIN;

    Session(Endpoint vault, VaultSettings settings, Clock clock) throws IOException {
        this.vault = vault;
        this.settings = settings;
        this.clock = clock;
        login = settings.login();
    }

    /** Vault denies a dead token as it does a forbidden path, so the token is then looked at. */
    JsonObject call(Call call) throws VaultFailure {
        String used = token();
        try {
            return call.make(used);
        } catch (VaultFailure e) {
            if (e.kind() != Kind.DENIED || isAlive(used)) {
                throw e;
            }
            forget(used);
            return call.make(token());
        }
    }

    private boolean isAlive(String used) throws VaultFailure {
        try {
            vault.read("auth/token/lookup-self", used);
            return true;
        } catch (VaultFailure e) {
            if (e.kind() == Kind.UNAVAILABLE) {
                throw e;
            }
            return false;
        }
    }

    private synchronized void forget(String used) {
        if (token != null && token.value().equals(used)) {
            token = null;
        }
    }

    /** Calls Vault only if there is no token, or if two thirds of its time have passed. */
    synchronized String token() throws VaultFailure {
        Token current = token;
        if (current != null && current.isDue(clock.instant())) {
            current = current.renewable() ? renewed(current) : null;
        }
        token = current == null ? logIn() : current;
        return token.value();
    }

    /** Null once it has come up against its greatest lifetime. */
    private @Nullable Token renewed(Token old) throws VaultFailure {
        try {
            Token renewed = issued(vault.write("auth/token/renew-self", Map.of(), old.value()));
            return renewed.granted().compareTo(old.granted()) < 0 ? null : renewed;
        } catch (VaultFailure e) {
            if (e.kind() == Kind.UNAVAILABLE) {
                throw e;
            }
            return null;
        }
    }

    private Token logIn() throws VaultFailure {
        if (login == VaultSettings.Login.APPROLE && clock.instant().isBefore(refusedUntil)) {
            throw new VaultFailure(Kind.LOGIN, refusal);
        }
        String method = login.name().toLowerCase(Locale.ROOT);
        String path = "auth/" + settings.get("auth.mount", method) + "/login";
        try {
            return switch (login) {
                case TOKEN -> given();
                case APPROLE ->
                    issued(vault.write(
                            path,
                            Map.of("role_id", settings.get("role.id"), "secret_id", settings.get("secret.id")),
                            ""));
                case CERT -> issued(vault.write(path, Map.of("name", settings.get("cert.role")), ""));
            };
        } catch (VaultFailure e) {
            String checked = switch (login) {
                case TOKEN -> "token or token.file: it may have expired";
                case APPROLE -> "role.id, secret.id and auth.mount";
                case CERT -> "keystore.location, cert.role and auth.mount";
            };
            if (e.kind() == Kind.UNAVAILABLE) {
                throw e;
            }
            refusal = "the login to Vault failed: " + e.getMessage() + ". Check " + settings.prefix() + checked;
            refusedUntil = clock.instant().plus(AFTER_REFUSAL);
            throw new VaultFailure(Kind.LOGIN, refusal);
        }
    }

    /** A file is read each time, since an agent may keep it fresh. */
    private Token given() throws VaultFailure {
        String value = settings.get("token");
        try {
            value = value.isEmpty()
                    ? Files.readString(Path.of(settings.get("token.file"))).strip()
                    : value;
        } catch (IOException e) {
            throw new VaultFailure(Kind.LOGIN, settings.get("token.file") + " cannot be read");
        }
        JsonObject facts = Endpoint.object(vault.read("auth/token/lookup-self", value), "data");
        return new Token(
                value,
                Duration.ofSeconds(facts.getLong("ttl", 0)),
                facts.getBoolean("renewable", false),
                clock.instant());
    }

    private Token issued(JsonObject answer) throws VaultFailure {
        JsonObject auth = Endpoint.object(answer, "auth");
        String value = auth.getString("client_token", "");
        if (value.isEmpty()) {
            throw new VaultFailure(Kind.INVALID, "the answer has no token");
        }
        return new Token(
                value,
                Duration.ofSeconds(auth.getLong("lease_duration", 0)),
                auth.getBoolean("renewable", false),
                clock.instant());
    }
}
