package io.corvid.itests.support;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** One test's share of S3: a fresh prefix of the shared bucket, behind a proxy of its own. Keys lack that prefix. */
public final class S3 implements AutoCloseable {
    private final String prefix = "tests/" + UUID.randomUUID() + "/";
    private final S3Client direct = new S3Client(Seaweed.SHARED.port());
    private final S3Proxy proxy;

    public S3() {
        this(new S3Proxy());
    }

    public S3(S3Proxy proxy) {
        this.proxy = proxy;
    }

    /** The {@code corvid.s3.*} settings that lead through the proxy. */
    public Map<String, String> settings() {
        return settings(Seaweed.OWNER);
    }

    public Map<String, String> readOnlySettings() {
        return settings(Seaweed.READER);
    }

    private Map<String, String> settings(Seaweed.Identity identity) {
        return Map.of(
                "corvid.s3.endpoint",
                proxy.address(),
                "corvid.s3.region",
                "us-east-1",
                "corvid.s3.bucket",
                Seaweed.BUCKET,
                "corvid.s3.access.key",
                identity.accessKey(),
                "corvid.s3.secret.key",
                identity.secretKey(),
                "corvid.s3.prefix",
                prefix);
    }

    public Node configure(Node node) {
        settings().forEach(node::set);
        return node;
    }

    /** With a slash at its end. */
    public String prefix() {
        return prefix;
    }

    /** All that begin so, in order. Like the methods below, it goes past the proxy. */
    public List<String> keys(String folder) {
        return relative(direct.list(prefix + folder).keySet());
    }

    /** The keys of unfinished multipart uploads. */
    public List<String> uploads(String folder) {
        return relative(direct.uploads(prefix + folder));
    }

    private List<String> relative(Collection<String> keys) {
        return keys.stream().map(key -> key.substring(prefix.length())).toList();
    }

    public byte[] get(String key) {
        return direct.get(prefix + key);
    }

    public void put(String key, byte[] content) {
        direct.put(prefix + key, content);
    }

    public void delete(String key) {
        direct.delete(prefix + key);
    }

    public S3Proxy proxy() {
        return proxy;
    }

    @Override
    public void close() {
        proxy.close();
    }
}
