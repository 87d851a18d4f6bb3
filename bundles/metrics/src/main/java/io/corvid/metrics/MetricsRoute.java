package io.corvid.metrics;

import io.corvid.api.http.HttpRequest;
import io.corvid.api.http.HttpResponse;
import io.corvid.api.http.HttpRoute;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Map;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.Designate;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;

/** {@code /metrics}. */
@Component(
        configurationPid = "corvid.metrics",
        service = {},
        immediate = true)
@Designate(ocd = MetricsRoute.Config.class)
public final class MetricsRoute implements HttpRoute {
    private static final String PATH = "/metrics";

    /** It may be asked with no login, so those who ask within this time of each other get one answer. */
    private static final Duration SHARED_FOR = Duration.ofMillis(500);

    /** The feature's keys. */
    @ObjectClassDefinition(name = "Metrics", description = "See [metrics](metrics.md).")
    public @interface Config {
        @AttributeDefinition(description = "Whether `/metrics` is served without the HTTP listener's login.")
        boolean corvid_metrics_public() default true;
    }

    private final Sources sources;
    private final Exposition exposition = new Exposition();
    private final ServiceRegistration<HttpRoute> route;
    private byte[] compressed = new byte[0];
    private long madeNanos = System.nanoTime() - SHARED_FOR.toNanos();

    @Activate
    public MetricsRoute(Config config, BundleContext context, @Reference Sources sources) {
        this.sources = sources;
        route = context.registerService(
                HttpRoute.class,
                this,
                FrameworkUtil.asDictionary(
                        Map.of(HttpRoute.PATH, PATH, HttpRoute.PUBLIC, config.corvid_metrics_public())));
    }

    @Deactivate
    void stop() {
        route.unregister();
    }

    @Override
    public HttpResponse handle(HttpRequest request) throws IOException {
        if (!request.method().equals("GET")) {
            return HttpResponse.text(405, "Use GET.\n").withHeader("allow", "GET, HEAD");
        }
        if (!request.path().equals(PATH)) {
            return HttpResponse.text(404, "Ask for /metrics.\n");
        }
        byte[] answer = scrape();
        if (request.header("accept-encoding").orElse("").contains("gzip")) {
            return HttpResponse.of(200, PrometheusTextFormatWriter.CONTENT_TYPE, answer)
                    .withHeader("content-encoding", "gzip");
        }
        try (InputStream text = new GZIPInputStream(new ByteArrayInputStream(answer))) {
            return HttpResponse.of(200, PrometheusTextFormatWriter.CONTENT_TYPE, text.readAllBytes());
        }
    }

    private synchronized byte[] scrape() throws IOException {
        if (System.nanoTime() - madeNanos >= SHARED_FOR.toNanos()) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (OutputStream out = new QuickGzip(bytes)) {
                exposition.write(sources.askAll(), out);
            }
            compressed = bytes.toByteArray();
            madeNanos = System.nanoTime();
        }
        return compressed;
    }

    private static final class QuickGzip extends GZIPOutputStream {
        QuickGzip(OutputStream out) throws IOException {
            super(out);
            def.setLevel(Deflater.BEST_SPEED);
        }
    }
}
