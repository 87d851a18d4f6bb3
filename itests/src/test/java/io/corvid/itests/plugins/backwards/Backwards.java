package io.corvid.itests.plugins.backwards;

import io.corvid.api.secret.SecretProvider;
import org.osgi.service.component.annotations.Component;

/** A provider whose secrets are their references, backwards. */
@Component(property = SecretProvider.NAME + "=backwards")
public final class Backwards implements SecretProvider {
    @Override
    public String resolve(String reference) {
        String secret = new StringBuilder(reference).reverse().toString();
        if (secret.startsWith("throw")) {
            throw new IllegalStateException(secret);
        }
        return secret;
    }
}
