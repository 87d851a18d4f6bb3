package io.corvid.s3.tiered;

import static java.util.Objects.requireNonNull;

import io.corvid.s3.Bucket;
import io.corvid.s3.BucketException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Predicate;

/** A bucket in memory, which notes its downloads and can fail. */
final class MemoryBucket implements Bucket {
    record Range(String key, long from, int length) {}

    final NavigableMap<String, byte[]> objects = new ConcurrentSkipListMap<>();
    final Map<Upload, Map<Integer, byte[]>> unfinished = new ConcurrentHashMap<>();
    final Queue<Range> downloads = new ConcurrentLinkedQueue<>();
    final Queue<Integer> deletionSizes = new ConcurrentLinkedQueue<>();

    /** Fails each download, part and deletion. */
    volatile boolean down;

    /** Denies the deletion of these keys, and the abortion of their uploads. */
    volatile Predicate<String> kept = key -> false;

    private void requireDeletable(String key) throws BucketException {
        if (kept.test(key)) {
            throw new BucketException(BucketException.Kind.DENIED, "it is denied");
        }
    }

    private void requireUp() throws BucketException {
        if (down) {
            throw new BucketException(BucketException.Kind.UNAVAILABLE, "it is down");
        }
    }

    @Override
    public String address(String key) {
        return "s3://memory/" + key;
    }

    @Override
    public void put(String key, byte[] content) {
        objects.put(key, content);
    }

    @Override
    public void putIfAbsent(String key, byte[] content) {
        objects.putIfAbsent(key, content);
    }

    @Override
    public byte[] get(String key) throws IOException {
        requireUp();
        return Optional.ofNullable(objects.get(key))
                .orElseThrow(() -> new BucketException(BucketException.Kind.MISSING, key + " is missing"));
    }

    @Override
    public void get(String key, long from, int length, Body body) throws IOException {
        downloads.add(new Range(key, from, length));
        body.read(new ByteArrayInputStream(get(key), (int) from, length));
    }

    @Override
    public void list(String prefix, String after, Pages pages) throws IOException {
        pages.accept(objects.tailMap(prefix + after, false).entrySet().stream()
                .filter(object -> object.getKey().startsWith(prefix))
                .map(object -> new Item(object.getKey(), object.getValue().length))
                .toList());
    }

    @Override
    public List<String> folders(String prefix) {
        return objects.keySet().stream()
                .filter(key -> key.startsWith(prefix) && key.indexOf('/', prefix.length()) >= 0)
                .map(key -> key.substring(prefix.length(), key.indexOf('/', prefix.length())))
                .distinct()
                .toList();
    }

    @Override
    public void delete(List<String> keys) throws IOException {
        requireUp();
        deletionSizes.add(keys.size());
        keys.stream().filter(kept.negate()).forEach(objects::remove);
        for (String key : keys) {
            requireDeletable(key);
        }
    }

    @Override
    public Upload begin(String key) {
        Upload upload = new Upload(key, UUID.randomUUID().toString(), Instant.now());
        unfinished.put(upload, new ConcurrentSkipListMap<>());
        return upload;
    }

    @Override
    public String putPart(Upload upload, int number, byte[] content) throws IOException {
        requireUp();
        requireNonNull(unfinished.get(upload)).put(number, content);
        return Integer.toString(number);
    }

    @Override
    public void complete(Upload upload, List<String> receipts) {
        Map<Integer, byte[]> parts = requireNonNull(unfinished.remove(upload));
        ByteArrayOutputStream whole = new ByteArrayOutputStream();
        receipts.forEach(receipt -> whole.writeBytes(parts.get(Integer.valueOf(receipt))));
        put(upload.key(), whole.toByteArray());
    }

    @Override
    public void abort(Upload upload) throws IOException {
        requireDeletable(upload.key());
        unfinished.remove(upload);
    }

    @Override
    public List<Upload> uploads(String prefix) {
        return unfinished.keySet().stream()
                .filter(upload -> upload.key().startsWith(prefix))
                .toList();
    }

    @Override
    public void close() {
        // It holds nothing open.
    }
}
