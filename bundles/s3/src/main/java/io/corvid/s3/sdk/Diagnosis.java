package io.corvid.s3.sdk;

import io.corvid.credentials.Causes;
import io.corvid.s3.BucketException;
import io.corvid.s3.BucketException.Kind;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.security.cert.CertificateException;
import java.util.List;
import java.util.Objects;
import javax.net.ssl.SSLPeerUnverifiedException;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.AbortedException;

/** Puts the SDK's failures in terms of the setting or the permission to mend. */
record Diagnosis(S3Settings settings) {
    private static final int FORBIDDEN = 403;
    private static final int TOO_MANY_REQUESTS = 429;
    private static final int SERVER_ERROR = 500;
    private static final int NOT_IMPLEMENTED = 501;

    /** The action is the permission's name, and the address what it was asked for. */
    IOException of(RuntimeException failure, String action, String address) {
        List<Throwable> chain = Causes.chain(failure);
        for (Throwable cause : chain) {
            if (cause instanceof BucketException ours) {
                return ours;
            }
        }
        if (failure instanceof AbortedException) {
            return new InterruptedIOException("it was interrupted");
        }
        if (failure instanceof AwsServiceException answer) {
            String code = Objects.toString(answer.awsErrorDetails().errorCode(), "");
            String text = Objects.toString(answer.awsErrorDetails().errorMessage(), "");
            return of(answer.statusCode(), code, text, action, address);
        }
        if (String.valueOf(failure.getMessage()).startsWith("Unable to load credentials")) {
            return misconfigured("corvid.s3.access.key and corvid.s3.secret.key are not set, and the AWS SDK finds no "
                    + "credentials in its usual sources. Set them");
        }
        if (chain.stream()
                .anyMatch(cause ->
                        cause instanceof CertificateException || cause instanceof SSLPeerUnverifiedException)) {
            return misconfigured("the certificate of " + server() + " is not trusted: " + Causes.of(failure)
                    + ". Check corvid.s3.truststore.location");
        }
        return new BucketException(
                Kind.UNAVAILABLE,
                server() + " does not answer: " + Causes.of(failure) + ". Check that, and the network");
    }

    BucketException of(int status, String code, String text, String action, String address) {
        return switch (code) {
            case "NoSuchKey", "NoSuchUpload" -> new BucketException(Kind.MISSING, address + " is missing");
            case "InvalidRange" -> BucketException.damaged(address, "it is cut short");
            case "NoSuchBucket" ->
                misconfigured(server() + " has no bucket " + settings.get("bucket")
                        + ". Create it, or mend corvid.s3.bucket");
            case "InvalidAccessKeyId" ->
                misconfigured(server() + " does not know the access key. Check corvid.s3.access.key");
            case "SignatureDoesNotMatch" ->
                misconfigured(server() + " refuses the secret key. Check corvid.s3.secret.key");
            case "PermanentRedirect", "AuthorizationHeaderMalformed" ->
                misconfigured("the bucket " + settings.get("bucket") + " is in another region (" + text
                        + "). Check corvid.s3.region");
            case "RequestTimeTooSkewed" ->
                misconfigured(server() + " has another time than this machine. Check the clocks");
            default -> byStatus(status, code, text, action, address);
        };
    }

    private BucketException byStatus(int status, String code, String text, String action, String address) {
        String answer = (status + " " + code + " " + text)
                .strip()
                .replaceAll("\\s+", " ")
                .replaceAll("\\.$", "");
        if (status == FORBIDDEN) {
            return new BucketException(
                    Kind.DENIED, server() + " denies " + action + " on " + address + " (" + answer + "). Grant it");
        }
        if (status == TOO_MANY_REQUESTS
                || (status >= SERVER_ERROR && status != NOT_IMPLEMENTED)
                || code.matches("RequestTimeout|BadDigest|ExpiredToken")) {
            return new BucketException(
                    Kind.UNAVAILABLE, server() + " fails " + action + " on " + address + ": " + answer);
        }
        return misconfigured(server() + " refuses " + action + " on " + address + ": " + answer + ". Check "
                + (code.isEmpty() ? "that it is a server of S3" : "corvid.s3.encryption and the bucket's rules"));
    }

    private static BucketException misconfigured(String message) {
        return new BucketException(Kind.MISCONFIGURED, message);
    }

    private String server() {
        return settings.get("endpoint").isEmpty() ? "Amazon S3" : "corvid.s3.endpoint " + settings.get("endpoint");
    }
}
