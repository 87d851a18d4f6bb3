package io.corvid.console.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.corvid.api.http.HttpRequest;
import io.corvid.api.http.HttpResponse;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The files of the pages, from the bundle. Every page is the one document, whose script goes by the address. */
public final class Assets {
    public static final String ROOT = "/console";

    private static final Pattern FILE = Pattern.compile("/(?:[a-z]+/)?[A-Za-z][\\w-]*(?:\\.[a-z]+)*\\.(js|css|svg)");
    private static final Pattern IMPORT_MAP = Pattern.compile("(?s)<script type=\"importmap\">(.*?)</script>");
    private static final Map<String, String> TYPES =
            Map.of("js", "text/javascript; charset=utf-8", "css", "text/css; charset=utf-8", "svg", "image/svg+xml");

    private final HttpResponse document;
    private final String policy;
    private final Map<String, HttpResponse> files = new ConcurrentHashMap<>();

    public Assets() {
        document = load("/index.html", "text/html; charset=utf-8").orElseThrow();
        // Only a document can hold an import map, so that one script is allowed by its hash.
        String importMap = IMPORT_MAP
                .matcher(new String(document.body(), UTF_8))
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
        policy = "default-src 'self'; script-src 'self' 'sha256-" + digest(importMap.getBytes(UTF_8))
                + "'; object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
                + "require-trusted-types-for 'script'; trusted-types 'none'";
    }

    public HttpResponse answer(HttpRequest request) {
        if (!request.method().equals("GET")) {
            throw new Problem(405, "Use GET.");
        }
        String path = request.path().substring(ROOT.length());
        Matcher file = FILE.matcher(path);
        HttpResponse found = file.matches() ? file(path, requireNonNull(TYPES.get(file.group(1)))) : document;
        String tag = requireNonNull(found.headers().get("etag"));
        return request.header("if-none-match").filter(tag::equals).isPresent()
                ? HttpResponse.of(304, requireNonNull(found.headers().get("content-type")), new byte[0])
                        .withHeader("etag", tag)
                        .withHeader("cache-control", "no-cache")
                : found;
    }

    private HttpResponse file(String path, String type) {
        return files.computeIfAbsent(
                path, any -> load(path, type).orElseThrow(() -> Problem.missing("The console has no such file.")));
    }

    private static Optional<HttpResponse> load(String path, String type) {
        try (InputStream in = Assets.class.getResourceAsStream("/web" + path)) {
            if (in == null) {
                return Optional.empty();
            }
            byte[] bytes = in.readAllBytes();
            return Optional.of(HttpResponse.of(200, type, bytes)
                    .withHeader("etag", "\"" + digest(bytes) + "\"")
                    .withHeader("cache-control", "no-cache"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String digest(byte[] bytes) {
        try {
            return Base64.getEncoder()
                    .encodeToString(MessageDigest.getInstance("SHA-256").digest(bytes));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every Java has SHA-256", e);
        }
    }

    /** Adds the headers that every answer of the console has. */
    public HttpResponse secured(HttpResponse response) {
        return response.withHeader("content-security-policy", policy)
                .withHeader("cross-origin-opener-policy", "same-origin")
                .withHeader("cross-origin-resource-policy", "same-origin")
                .withHeader("referrer-policy", "same-origin")
                .withHeader("cache-control", response.headers().getOrDefault("cache-control", "no-store"));
    }
}
