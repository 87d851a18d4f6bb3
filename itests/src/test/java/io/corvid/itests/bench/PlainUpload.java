package io.corvid.itests.bench;

import com.github.luben.zstd.Zstd;
import io.corvid.itests.support.S3;
import io.corvid.itests.support.S3Client;
import io.corvid.itests.support.Unchecked;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.IntStream;

/** The least that an archive must do: values that are in memory are compressed, and uploaded through the proxy. */
record PlainUpload(S3 s3, String folder) {
    private static final int THREADS = 8;
    private static final int VALUES_IN_OBJECT = 8000;

    /** The values have one length, and are used in turn. */
    void run(List<byte[]> values, int count) {
        S3Client client = new S3Client(s3.proxy().port());
        Runnable upload = () ->
                IntStream.iterate(0, from -> from < count, from -> from + VALUES_IN_OBJECT)
                        .boxed()
                        .toList()
                        .parallelStream()
                        .forEach(from -> client.put(
                                s3.prefix() + folder + "plain-" + from,
                                Zstd.compress(joined(values, from, Math.min(count, from + VALUES_IN_OBJECT)), 1)));
        ForkJoinPool threads = new ForkJoinPool(THREADS);
        try {
            Unchecked.get(threads.submit(upload)::get);
        } finally {
            threads.shutdown();
        }
    }

    private static byte[] joined(List<byte[]> values, int from, int to) {
        ByteBuffer all = ByteBuffer.allocate((to - from) * values.get(0).length);
        IntStream.range(from, to).forEach(index -> all.put(values.get(index % values.size())));
        return all.array();
    }
}
