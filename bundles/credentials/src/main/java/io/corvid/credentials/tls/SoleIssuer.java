package io.corvid.credentials.tls;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Set;
import javax.security.auth.x500.X500Principal;

/**
 * The one authority whose serial numbers name clients.
 *
 * @param certificates its own, if the truststore has any. They keep another authority from passing for it
 */
record SoleIssuer(X500Principal name, List<X509Certificate> certificates) {
    private static final String KEY = "corvid.principal.issuer";

    static SoleIssuer of(String named, List<X509Certificate> trusted) throws IOException {
        Set<X500Principal> names =
                trusted.stream().map(X509Certificate::getSubjectX500Principal).collect(toSet());
        if (named.isEmpty() && names.size() != 1) {
            throw new IOException(
                    "clients are named by serial number, which is unique only for one issuer, and the truststore has "
                            + (names.isEmpty()
                                    ? "the JDK's authorities"
                                    : names.stream()
                                            .map(X500Principal::getName)
                                            .sorted()
                                            .collect(joining("; ")))
                            + ". Set " + KEY + " to the one that issues clients' certificates");
        }
        try {
            X500Principal name = named.isEmpty() ? names.iterator().next() : new X500Principal(named);
            return new SoleIssuer(
                    name,
                    trusted.stream()
                            .filter(certificate ->
                                    certificate.getSubjectX500Principal().equals(name))
                            .toList());
        } catch (IllegalArgumentException e) {
            throw new IOException(
                    KEY + " is \"" + named + "\". Write it as a distinguished name, such as CN=Issuing CA,O=Bank", e);
        }
    }

    void check(X509Certificate client) throws CertificateException {
        if (!client.getIssuerX500Principal().equals(name)
                || !(certificates.isEmpty()
                        || certificates.stream().anyMatch(issuer -> Stores.issued(issuer, client)))) {
            throw new CertificateException("The certificate of " + Naming.DN.nameOf(client) + " is from "
                    + client.getIssuerX500Principal().getName() + ", and serial numbers count only from "
                    + name.getName() + ": see " + KEY);
        }
    }
}
