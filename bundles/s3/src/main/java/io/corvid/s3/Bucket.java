package io.corvid.s3;

import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.List;
import org.osgi.annotation.versioning.ProviderType;

/**
 * The objects under one prefix of a bucket. Keys are given without that prefix. Calls block, may overlap, and repeat a
 * request that fails or gets no answer a few times. Then they throw a {@link BucketException}.
 */
@ProviderType
public interface Bucket extends AutoCloseable {
    /** An object in a listing. */
    record Item(String key, long size) {}

    /** A multipart upload that has been begun. */
    record Upload(String key, String id, Instant begun) {}

    /** Takes a download. It is called again, from the start, if the download breaks off. */
    interface Body {
        void read(InputStream in) throws IOException;
    }

    /** Takes one page of a listing. */
    interface Pages {
        void accept(List<Item> page) throws IOException;
    }

    /** Where a key lies, for people: {@code s3://BUCKET/PREFIX/KEY}. */
    String address(String key);

    void put(String key, byte[] content) throws IOException;

    /** Leaves an object that is there, unless the server knows no conditional writes. Read it to learn whose it is. */
    void putIfAbsent(String key, byte[] content) throws IOException;

    byte[] get(String key) throws IOException;

    void get(String key, long from, int length, Body body) throws IOException;

    /** In the order of the keys, from the first that sorts after {@code prefix + after}. */
    void list(String prefix, String after, Pages pages) throws IOException;

    /** The names that follow the prefix and end with a slash, without it. */
    List<String> folders(String prefix) throws IOException;

    /** A key that does not exist is no error. */
    void delete(List<String> keys) throws IOException;

    Upload begin(String key) throws IOException;

    /** Returns the part's receipt. Numbers start at 1, and each part but the last needs at least 5 MiB. */
    String putPart(Upload upload, int number, byte[] content) throws IOException;

    void complete(Upload upload, List<String> receipts) throws IOException;

    /** An upload that does not exist is no error. */
    void abort(Upload upload) throws IOException;

    List<Upload> uploads(String prefix) throws IOException;

    @Override
    void close();
}
