package io.corvid.itests.bench;

import io.corvid.itests.support.S3;
import io.corvid.itests.support.S3Client;
import io.corvid.itests.support.Unchecked;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Downloads objects through the proxy as a tool for copying would: several large ranges at once, and no checks. */
final class PlainDownload {
    private static final int THREADS = 8;
    private static final int RANGE = 8 << 20;

    private final S3Client client;
    private final List<Callable<Long>> ranges = new ArrayList<>();

    PlainDownload(S3 s3, String folder) {
        client = new S3Client(s3.proxy().port());
        client.list(s3.prefix() + folder).forEach((key, size) -> {
            for (long next = 0; next < size; next += RANGE) {
                String range = "bytes=" + next + "-" + (Math.min(size, next + RANGE) - 1);
                ranges.add(() -> download(key, range));
            }
        });
    }

    /** Returns the number of bytes. */
    long run() {
        ExecutorService threads = Executors.newFixedThreadPool(THREADS);
        try {
            return Unchecked.get(() -> threads.invokeAll(ranges)).stream()
                    .mapToLong(range -> Unchecked.get(range::get))
                    .sum();
        } finally {
            threads.shutdown();
        }
    }

    private long download(String key, String range) throws IOException {
        HttpURLConnection connection =
                (HttpURLConnection) client.address(key).toURL().openConnection();
        client.headersToGet(key).forEach(connection::setRequestProperty);
        connection.setRequestProperty("Range", range);
        byte[] buffer = new byte[256 << 10];
        long bytes = 0;
        try (InputStream in = connection.getInputStream()) {
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                bytes += count;
            }
        }
        return bytes;
    }
}
