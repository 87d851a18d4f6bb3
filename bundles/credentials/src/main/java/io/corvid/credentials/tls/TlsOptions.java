package io.corvid.credentials.tls;

import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/**
 * The settings that all of a node's listeners share.
 *
 * @param issuer the value of {@code corvid.principal.issuer}
 * @param reloadDelay how long files must rest before they are read
 */
public record TlsOptions(
        Naming naming, String issuer, String revocationList, Duration reloadDelay, Duration expiryWarning) {

    public static TlsOptions of(Map<String, ?> settings) {
        return new TlsOptions(
                Naming.valueOf(value(settings, "corvid.principal", "dn").toUpperCase(Locale.ROOT)),
                value(settings, "corvid.principal.issuer", ""),
                value(settings, "corvid.tls.crl.location", ""),
                Duration.ofMillis(Long.parseLong(value(settings, "corvid.tls.reload.delay.ms", "10000"))),
                Duration.ofDays(Long.parseLong(value(settings, "corvid.tls.expiry.warning.days", "30"))));
    }

    private static String value(Map<String, ?> settings, String key, String otherwise) {
        return Objects.toString(settings.get(key), otherwise);
    }
}
