package io.corvid.credentials.tls;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.cert.X509Certificate;
import java.util.HexFormat;

/** How a client's certificate becomes the name of its principal. */
public enum Naming {
    /** The subject, before any mapping rules. */
    DN,
    /** Unique only among one issuer's certificates. */
    SERIAL,
    FINGERPRINT;

    public String nameOf(X509Certificate certificate) {
        return switch (this) {
            case DN -> certificate.getSubjectX500Principal().getName();
            case SERIAL -> certificate.getSerialNumber().toString(16);
            case FINGERPRINT -> fingerprint(certificate);
        };
    }

    private static String fingerprint(X509Certificate certificate) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(certificate.getEncoded()));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every Java has SHA-256, and the certificate was decoded", e);
        }
    }
}
