package io.corvid.credentials.tls;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509CRL;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The lists in {@code corvid.tls.crl.location}. The file is the operator's, and can only refuse, so no signature is
 * checked.
 */
public final class Revocations {
    static final Revocations NONE = new Revocations(List.of());

    private static final String KEY = "corvid.tls.crl.location";
    private static final int LARGEST_MEGABYTES = 32;

    private final List<X509CRL> lists;

    private Revocations(List<X509CRL> lists) {
        this.lists = lists;
    }

    static Revocations read(Path file) throws IOException {
        if (!Files.isReadable(file)) {
            throw new IOException(KEY + " " + file + " is missing, or this user may not read it");
        }
        if (Files.size(file) > LARGEST_MEGABYTES << 20) {
            throw new IOException(
                    KEY + " " + file + " is larger than " + LARGEST_MEGABYTES + " MB. Split the authority's list");
        }
        byte[] content = Files.readAllBytes(file);
        try {
            List<byte[]> blocks = Pem.blocks(content, "X509 CRL");
            List<X509CRL> lists = new ArrayList<>();
            for (byte[] list : blocks.isEmpty() ? List.of(content) : blocks) {
                lists.add(
                        (X509CRL) CertificateFactory.getInstance("X.509").generateCRL(new ByteArrayInputStream(list)));
            }
            return new Revocations(lists);
        } catch (GeneralSecurityException e) {
            throw new IOException(
                    KEY + " " + file + " is no revocation list (" + e.getMessage()
                            + "). Give it lists in PEM, or one in DER",
                    e);
        }
    }

    /** A peer need not send the authorities that are in the truststore, so those above its chain are added. */
    void check(X509Certificate[] chain, List<X509Certificate> trusted) throws CertificateException {
        if (lists.isEmpty()) {
            return;
        }
        List<X509Certificate> path = new ArrayList<>(List.of(chain));
        for (int i = 0; i < path.size(); i++) {
            X509Certificate certificate = path.get(i);
            path.addAll(trusted.stream()
                    .filter(above -> !path.contains(above) && Stores.issued(above, certificate))
                    .toList());
            if (lists.stream().anyMatch(list -> list.isRevoked(certificate))) {
                throw new CertificateException("The certificate of " + Naming.DN.nameOf(certificate)
                        + ", with the serial number " + Naming.SERIAL.nameOf(certificate) + ", is revoked");
            }
        }
    }

    /** An outdated list still counts, since refusing everyone would stop the cluster. */
    Optional<String> staleness(Instant now) {
        return lists.stream()
                .filter(list -> list.getNextUpdate() != null
                        && list.getNextUpdate().toInstant().isBefore(now))
                .findFirst()
                .map(list -> KEY + " has a list of "
                        + list.getIssuerX500Principal().getName() + " that was due for renewal on "
                        + list.getNextUpdate().toInstant() + ".");
    }
}
