package io.corvid.credentials.metrics;

import static java.util.Comparator.comparing;

import io.corvid.api.metrics.Metric;
import io.corvid.api.metrics.MetricSource;
import io.corvid.api.metrics.Readings;
import io.corvid.credentials.tls.Naming;
import io.corvid.credentials.tls.Stores;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** When the certificates end that a node shows to others, and those of their authorities. */
public record CertificateExpiry(Supplier<Map<String, Stores>> byUse) implements MetricSource {
    public static final Metric END = Metric.gauge(
            "corvid_certificate_expiry_timestamp_seconds",
            "When a certificate that is in use ends, or that of one of its authorities.",
            "use",
            "subject");

    @Override
    public List<Metric> metrics() {
        return List.of(END);
    }

    /** Some keep an expired certificate beside its successor, so of one subject the last to end counts. */
    @Override
    public void read(Readings readings) {
        byUse.get()
                .forEach((use, stores) -> stores.dependedOn()
                        .sorted(comparing(X509Certificate::getNotAfter).reversed())
                        .forEach(certificate -> readings.add(
                                END,
                                (double) certificate.getNotAfter().toInstant().getEpochSecond(),
                                use,
                                Naming.DN.nameOf(certificate))));
    }
}
