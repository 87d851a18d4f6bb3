package io.corvid.s3.archive.format;

import io.corvid.s3.Bucket;
import io.corvid.s3.BucketException;
import java.io.IOException;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;

/** Whole objects in memory, which is all that an archive asks of a bucket. */
public final class MemoryBucket implements Bucket {
    public final NavigableMap<String, byte[]> objects = new ConcurrentSkipListMap<>();

    @Override
    public String address(String key) {
        return "s3://b/" + key;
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
        return Optional.ofNullable(objects.get(key))
                .orElseThrow(() -> new BucketException(BucketException.Kind.MISSING, key));
    }

    @Override
    public void list(String prefix, String after, Pages pages) throws IOException {
        pages.accept(objects.tailMap(prefix + after, false).entrySet().stream()
                .takeWhile(object -> object.getKey().startsWith(prefix))
                .map(object -> new Bucket.Item(object.getKey(), object.getValue().length))
                .toList());
    }

    @Override
    public void get(String key, long from, int length, Body body) {
        throw new UnsupportedOperationException();
    }

    @Override
    public List<String> folders(String prefix) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void delete(List<String> keys) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Upload begin(String key) {
        throw new UnsupportedOperationException();
    }

    @Override
    public String putPart(Upload upload, int number, byte[] content) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void complete(Upload upload, List<String> receipts) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void abort(Upload upload) {
        throw new UnsupportedOperationException();
    }

    @Override
    public List<Upload> uploads(String prefix) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void close() {
        objects.clear();
    }
}
