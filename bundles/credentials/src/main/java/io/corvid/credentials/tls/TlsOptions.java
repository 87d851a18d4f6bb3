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

    public static final String USUAL_NAMING = "dn";
    public static final long USUAL_RELOAD_DELAY_MS = 10_000;
    public static final int USUAL_WARNING_DAYS = 30;

    public static TlsOptions of(Map<String, ?> settings) {
        return new TlsOptions(
                Naming.valueOf(value(settings, "corvid.principal", USUAL_NAMING).toUpperCase(Locale.ROOT)),
                value(settings, "corvid.principal.issuer", ""),
                value(settings, "corvid.tls.crl.location", ""),
                Duration.ofMillis(Long.parseLong(value(settings, "corvid.tls.reload.delay.ms", USUAL_RELOAD_DELAY_MS))),
                Duration.ofDays(Long.parseLong(value(settings, "corvid.tls.expiry.warning.days", USUAL_WARNING_DAYS))));
    }

    private static String value(Map<String, ?> settings, String key, Object otherwise) {
        return Objects.toString(settings.get(key), otherwise.toString());
    }
}
