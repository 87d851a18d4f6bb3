package io.corvid.itests.libs;

import java.util.List;
import java.util.Map;
import javax.security.auth.callback.Callback;
import javax.security.auth.callback.NameCallback;
import javax.security.auth.login.AppConfigurationEntry;
import org.apache.kafka.common.security.auth.AuthenticateCallbackHandler;
import org.apache.kafka.common.security.plain.PlainAuthenticateCallback;

/** A plain Kafka callback handler: a user's password is their name backwards. */
public final class ReversedPasswords implements AuthenticateCallbackHandler {
    @Override
    public void configure(Map<String, ?> settings, String mechanism, List<AppConfigurationEntry> jaas) {}

    @Override
    public void handle(Callback[] callbacks) {
        String user = ((NameCallback) callbacks[0]).getDefaultName();
        PlainAuthenticateCallback login = (PlainAuthenticateCallback) callbacks[1];
        login.authenticated(new StringBuilder(user).reverse().toString().equals(new String(login.password())));
    }

    @Override
    public void close() {}
}
