package io.corvid.s3.sdk;

import static java.util.Objects.requireNonNullElse;

import io.corvid.s3.Bucket;
import io.corvid.s3.BucketException;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.exception.NonRetryableException;
import software.amazon.awssdk.core.exception.RetryableException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.http.ContentStreamProvider;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.services.s3.model.GetObjectRequest;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.ObjectIdentifier;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;
import software.amazon.awssdk.services.s3.model.S3Error;
import software.amazon.awssdk.services.s3.model.S3Exception;
import software.amazon.awssdk.services.s3.model.ServerSideEncryption;
import software.amazon.awssdk.utils.Md5Utils;

/** A bucket on a server. Each upload carries its MD5, so that the server refuses one that was damaged on the way. */
public final class SdkBucket implements Bucket {
    private static final int MOST_DELETED_AT_ONCE = 1000;
    private static final int LARGEST_WHOLE = 512 << 20;
    private static final String BINARY = "application/octet-stream";

    private final String name;
    private final String prefix;
    private final @Nullable ServerSideEncryption encryption;
    private final @Nullable String kmsKey;
    private final Diagnosis diagnosis;
    private final Connection connection;

    public SdkBucket(S3Settings settings) throws IOException {
        name = settings.bucket();
        prefix = settings.prefix();
        encryption = settings.encryption();
        kmsKey = settings.kmsKey();
        diagnosis = new Diagnosis(settings);
        connection = new Connection(settings);
    }

    @Override
    public String address(String key) {
        return "s3://" + name + "/" + prefix + key;
    }

    private <T> T call(String action, String key, Connection.Use<T> use) throws IOException {
        try {
            return connection.use(use);
        } catch (RuntimeException e) {
            throw diagnosis.of(e, action, address(key));
        }
    }

    @Override
    public void put(String key, byte[] content) throws IOException {
        call("s3:PutObject", key, s3 -> s3.putObject(upload(key, content).build(), body(content)));
    }

    @Override
    public void putIfAbsent(String key, byte[] content) throws IOException {
        call("s3:PutObject", key, s3 -> {
            try {
                return s3.putObject(upload(key, content).ifNoneMatch("*").build(), body(content));
            } catch (S3Exception e) {
                return switch (e.statusCode()) {
                    case HttpURLConnection.HTTP_PRECON_FAILED, HttpURLConnection.HTTP_CONFLICT -> key;
                    case HttpURLConnection.HTTP_NOT_IMPLEMENTED ->
                        s3.putObject(upload(key, content).build(), body(content));
                    default -> throw e;
                };
            }
        });
    }

    private PutObjectRequest.Builder upload(String key, byte[] content) {
        return PutObjectRequest.builder()
                .bucket(name)
                .key(prefix + key)
                .contentMD5(Md5Utils.md5AsBase64(content))
                .serverSideEncryption(encryption)
                .ssekmsKeyId(kmsKey);
    }

    private static RequestBody body(byte[] content) {
        return RequestBody.fromContentProvider(
                ContentStreamProvider.fromByteArrayUnsafe(content), content.length, BINARY);
    }

    @Override
    public byte[] get(String key) throws IOException {
        return download(key, null, (in, length) -> {
            if (length > LARGEST_WHOLE) {
                throw BucketException.damaged(address(key), "it is larger than any that Corvid writes");
            }
            if (length < 0) {
                return in.readNBytes(LARGEST_WHOLE);
            }
            byte[] content = new byte[(int) length];
            new DataInputStream(in).readFully(content);
            return content;
        });
    }

    @Override
    public void get(String key, long from, int length, Body body) throws IOException {
        download(key, "bytes=" + from + "-" + (from + length - 1), (in, announced) -> {
            if (announced >= 0 && announced < length) {
                throw BucketException.damaged(address(key), "it is cut short");
            }
            body.read(in);
            return length;
        });
    }

    private interface Download<T> {
        /** The length is negative if the server does not tell it. */
        T read(InputStream in, long length) throws IOException;
    }

    private <T> T download(String key, @Nullable String range, Download<T> download) throws IOException {
        GetObjectRequest request = GetObjectRequest.builder()
                .bucket(name)
                .key(prefix + key)
                .range(range)
                .build();
        return call(
                "s3:GetObject",
                key,
                s3 -> s3.getObject(request, (response, in) -> {
                    try {
                        return download.read(in, requireNonNullElse(response.contentLength(), -1L));
                    } catch (BucketException e) {
                        in.abort();
                        throw NonRetryableException.create(e.getMessage(), e);
                    } catch (IOException e) {
                        throw RetryableException.create("The download broke off", e);
                    }
                }));
    }

    @Override
    public void list(String folder, String after, Pages pages) throws IOException {
        String token = null;
        do {
            ListObjectsV2Response page = page(folder, after, null, token);
            pages.accept(page.contents().stream()
                    .map(object -> new Item(object.key().substring(prefix.length()), object.size()))
                    .toList());
            token = next(page);
        } while (token != null);
    }

    @Override
    public List<String> folders(String folder) throws IOException {
        List<String> names = new ArrayList<>();
        int start = prefix.length() + folder.length();
        String token = null;
        do {
            ListObjectsV2Response page = page(folder, "", "/", token);
            page.commonPrefixes()
                    .forEach(each -> names.add(
                            each.prefix().substring(start, each.prefix().length() - 1)));
            token = next(page);
        } while (token != null);
        return names;
    }

    private ListObjectsV2Response page(String folder, String after, @Nullable String delimiter, @Nullable String token)
            throws IOException {
        return call(
                "s3:ListBucket",
                folder,
                s3 -> s3.listObjectsV2(request -> request.bucket(name)
                        .prefix(prefix + folder)
                        .startAfter(after.isEmpty() ? null : prefix + folder + after)
                        .delimiter(delimiter)
                        .continuationToken(token)));
    }

    private static @Nullable String next(ListObjectsV2Response page) {
        return Boolean.TRUE.equals(page.isTruncated()) ? page.nextContinuationToken() : null;
    }

    @Override
    public void delete(List<String> keys) throws IOException {
        String action = "s3:DeleteObject";
        for (int from = 0; from < keys.size(); from += MOST_DELETED_AT_ONCE) {
            List<ObjectIdentifier> batch =
                    keys.subList(from, Math.min(keys.size(), from + MOST_DELETED_AT_ONCE)).stream()
                            .map(key ->
                                    ObjectIdentifier.builder().key(prefix + key).build())
                            .toList();
            // The request succeeds even if each of its deletions fails.
            List<S3Error> errors = call(
                            action,
                            keys.get(from),
                            s3 -> s3.deleteObjects(request -> request.bucket(name)
                                    .delete(all -> all.objects(batch).quiet(true))))
                    .errors();
            for (S3Error error : errors) {
                String code = Objects.toString(error.code(), "");
                if (!code.equals("NoSuchKey")) {
                    int status = code.equals("AccessDenied") ? 403 : 500;
                    String address = "s3://" + name + "/" + error.key();
                    throw diagnosis.of(status, code, Objects.toString(error.message(), ""), action, address);
                }
            }
        }
    }

    @Override
    public Upload begin(String key) throws IOException {
        String id = call(
                        "s3:PutObject",
                        key,
                        s3 -> s3.createMultipartUpload(request -> request.bucket(name)
                                .key(prefix + key)
                                .contentType(BINARY)
                                .serverSideEncryption(encryption)
                                .ssekmsKeyId(kmsKey)))
                .uploadId();
        return new Upload(key, id, Instant.now());
    }

    @Override
    public String putPart(Upload upload, int number, byte[] content) throws IOException {
        return call(
                        "s3:PutObject",
                        upload.key(),
                        s3 -> s3.uploadPart(
                                request -> request.bucket(name)
                                        .key(prefix + upload.key())
                                        .uploadId(upload.id())
                                        .partNumber(number)
                                        .contentMD5(Md5Utils.md5AsBase64(content)),
                                body(content)))
                .eTag();
    }

    @Override
    public void complete(Upload upload, List<String> receipts) throws IOException {
        List<CompletedPart> parts = IntStream.range(0, receipts.size())
                .mapToObj(i -> CompletedPart.builder()
                        .partNumber(i + 1)
                        .eTag(receipts.get(i))
                        .build())
                .toList();
        call(
                "s3:PutObject",
                upload.key(),
                s3 -> s3.completeMultipartUpload(request -> request.bucket(name)
                        .key(prefix + upload.key())
                        .uploadId(upload.id())
                        .multipartUpload(all -> all.parts(parts))));
    }

    @Override
    public void abort(Upload upload) throws IOException {
        try {
            call(
                    "s3:AbortMultipartUpload",
                    upload.key(),
                    s3 -> s3.abortMultipartUpload(request ->
                            request.bucket(name).key(prefix + upload.key()).uploadId(upload.id())));
        } catch (BucketException e) {
            if (!e.is(BucketException.Kind.MISSING)) {
                throw e;
            }
        }
    }

    @Override
    public List<Upload> uploads(String folder) throws IOException {
        return call(
                "s3:ListBucketMultipartUploads",
                folder,
                s3 -> s3
                        .listMultipartUploadsPaginator(
                                request -> request.bucket(name).prefix(prefix + folder))
                        .uploads()
                        .stream()
                        .filter(upload -> upload.key().startsWith(prefix + folder))
                        .map(upload -> new Upload(
                                upload.key().substring(prefix.length()),
                                upload.uploadId(),
                                requireNonNullElse(upload.initiated(), Instant.now())))
                        .toList());
    }

    @Override
    public void close() {
        connection.close();
    }
}
