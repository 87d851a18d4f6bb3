package io.corvid.trial;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.corvid.credentials.PrivateFiles;
import io.corvid.credentials.Trial;
import java.io.IOException;
import java.io.StringWriter;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PublicKey;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.Set;
import java.util.stream.Stream;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.KeyUsage;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.util.io.pem.PemObject;
import org.bouncycastle.util.io.pem.PemWriter;

/**
 * An authority with a certificate for the node and one for a client. Its key is never stored, so it can sign no more.
 */
final class TrialCertificates {
    static final String AUTHORITY = "ca.pem";
    static final String NODE = "node.pem";
    static final String CLIENT = "client.pem";

    private static final Duration LIFE = Duration.ofDays(90);
    private static final Duration RENEWED_AFTER = Duration.ofDays(45);
    private static final X500Name ISSUER = new X500Name(Trial.UNIT + ",CN=Trial authority");

    private final SecureRandom random = new SecureRandom();
    private final KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
    private final KeyPair authority;
    private final Instant now;

    private TrialCertificates(Instant now) throws GeneralSecurityException {
        this.now = now;
        generator.initialize(256);
        authority = generator.generateKeyPair();
    }

    /** Earlier ones are kept while they are young, so that clients need no new files after a restart. */
    static void ensureIn(Path directory, Set<String> hosts, Instant now) throws IOException {
        Path node = directory.resolve(NODE);
        String header = "corvid-trial 1 " + hosts + "\n";
        if (Stream.of(AUTHORITY, NODE, CLIENT).map(directory::resolve).allMatch(Files::exists)
                && Files.readString(node).startsWith(header)
                && Files.getLastModifiedTime(node)
                        .toInstant()
                        .plus(RENEWED_AFTER)
                        .isAfter(now)) {
            return;
        }
        try {
            TrialCertificates issuer = new TrialCertificates(now);
            // It is written last, and so shows that the others are whole.
            Files.deleteIfExists(node);
            PrivateFiles.write(directory.resolve(AUTHORITY), issuer.own().getBytes(UTF_8));
            PrivateFiles.write(
                    directory.resolve(CLIENT),
                    issuer.issue(TrialComponent.USER, Set.of()).getBytes(UTF_8));
            PrivateFiles.write(node, (header + issuer.issue("localhost", hosts)).getBytes(UTF_8));
        } catch (GeneralSecurityException | OperatorCreationException e) {
            throw new IOException("this Java cannot make certificates: " + e.getMessage(), e);
        }
    }

    private String own() throws IOException, OperatorCreationException {
        return sign(draft(ISSUER, authority.getPublic())
                .addExtension(Extension.basicConstraints, true, new BasicConstraints(0))
                .addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.keyCertSign)));
    }

    private String issue(String name, Set<String> hosts) throws IOException, OperatorCreationException {
        KeyPair keys = generator.generateKeyPair();
        X509v3CertificateBuilder draft = draft(new X500Name("CN=" + name), keys.getPublic());
        if (!hosts.isEmpty()) {
            draft.addExtension(
                    Extension.subjectAlternativeName,
                    false,
                    new GeneralNames(hosts.stream()
                            .map(host -> new GeneralName(
                                    host.equals("localhost") ? GeneralName.dNSName : GeneralName.iPAddress, host))
                            .toArray(GeneralName[]::new)));
        }
        return pem("PRIVATE KEY", keys.getPrivate().getEncoded()) + sign(draft);
    }

    private X509v3CertificateBuilder draft(X500Name subject, PublicKey key) {
        return new JcaX509v3CertificateBuilder(
                ISSUER,
                new BigInteger(Long.SIZE, random),
                Date.from(now.minus(Duration.ofHours(1))),
                Date.from(now.plus(LIFE)),
                subject,
                key);
    }

    private String sign(X509v3CertificateBuilder draft) throws IOException, OperatorCreationException {
        return pem(
                "CERTIFICATE",
                draft.build(new JcaContentSignerBuilder("SHA256withECDSA").build(authority.getPrivate()))
                        .getEncoded());
    }

    private static String pem(String label, byte[] content) throws IOException {
        StringWriter text = new StringWriter();
        try (PemWriter writer = new PemWriter(text)) {
            writer.writeObject(new PemObject(label, content));
        }
        return text.toString();
    }
}
