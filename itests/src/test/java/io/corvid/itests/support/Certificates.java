package io.corvid.itests.support;

import static java.util.stream.Collectors.joining;

import java.io.OutputStream;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Date;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManagerFactory;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.CRLReason;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.cert.X509v2CRLBuilder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v2CRLBuilder;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;

/** A key with its certificate, in the files that Java and librdkafka read. */
public final class Certificates {
    public static final String PASSWORD = "test-store-password";

    private static final AtomicLong SERIAL = new AtomicLong();

    private static final Duration LIFE = Duration.ofDays(7);
    private static final String LOOPBACK = "127.0.0.1";

    public static final Certificates AUTHORITY = authority("Test authority");
    public static final Certificates SERVER = AUTHORITY.issue("broker");
    public static final Certificates CLIENT = AUTHORITY.issue("client");

    /** Its issuer has the trusted authority's name, so that clients do present it, but not its key. */
    public static final Certificates IMPOSTOR = authority("Test authority").issue("impostor");

    private final Path directory = Project.scratch("certificates");
    private final KeyPair keys =
            Unchecked.get(() -> KeyPairGenerator.getInstance("EC").generateKeyPair());
    private final X509Certificate certificate;

    private Certificates(String name, String address, Certificates issuer, Duration left) {
        certificate = Unchecked.get(() -> sign(name, address, issuer, left));
        Unchecked.run(this::write);
    }

    public static Certificates authority(String name) {
        return new Certificates(name, LOOPBACK, null, LIFE);
    }

    public Certificates issue(String name) {
        return issue(name, LIFE);
    }

    /** It has been valid for an hour, and is so for this much longer. */
    public Certificates issue(String name, Duration left) {
        return new Certificates(name, LOOPBACK, this, left);
    }

    /** For a server at another address than loopback. */
    public Certificates issue(String name, String address) {
        return new Certificates(name, address, this, LIFE);
    }

    /** This authority's revocation list, in PEM. */
    public String revoking(Certificates... revoked) {
        Date now = new Date();
        X509v2CRLBuilder list = new JcaX509v2CRLBuilder(certificate, now).setNextUpdate(certificate.getNotAfter());
        Stream.of(revoked)
                .forEach(each -> list.addCRLEntry(each.certificate.getSerialNumber(), now, CRLReason.keyCompromise));
        return Unchecked.get(() -> pem(
                "X509 CRL",
                list.build(new JcaContentSignerBuilder("SHA256withECDSA").build(keys.getPrivate()))
                        .getEncoded()));
    }

    /** Writes the key and its certificate as PEM, PKCS12 or JKS, over whatever is there. */
    public Path writeKeystore(Path file, String type) {
        Unchecked.run(() -> {
            if (type.equals("PEM")) {
                Files.writeString(file, Files.readString(keyFile()) + Files.readString(certificateFile()));
                return;
            }
            try (OutputStream out = Files.newOutputStream(file)) {
                store(type).store(out, PASSWORD.toCharArray());
            }
        });
        return file;
    }

    public static Path writeTruststore(Path file, Certificates... authorities) {
        return Unchecked.get(() -> Files.writeString(
                file,
                Stream.of(authorities)
                        .map(each -> Unchecked.get(() -> Files.readString(each.certificateFile())))
                        .collect(joining())));
    }

    public String serial() {
        return certificate.getSerialNumber().toString(16);
    }

    private X509Certificate sign(String name, String address, Certificates issuer, Duration left) throws Exception {
        X500Name subject = new X500Name("CN=" + name);
        Instant now = Instant.now();
        GeneralName[] hosts = {
            new GeneralName(GeneralName.iPAddress, address), new GeneralName(GeneralName.dNSName, "localhost")
        };
        return new JcaX509CertificateConverter()
                .getCertificate(new JcaX509v3CertificateBuilder(
                                issuer == null
                                        ? subject
                                        : new X500Name(issuer.certificate
                                                .getSubjectX500Principal()
                                                .getName()),
                                BigInteger.valueOf(SERIAL.incrementAndGet()),
                                Date.from(now.minus(Duration.ofHours(1))),
                                Date.from(now.plus(left)),
                                subject,
                                keys.getPublic())
                        .addExtension(Extension.basicConstraints, true, new BasicConstraints(issuer == null))
                        .addExtension(Extension.subjectAlternativeName, false, new GeneralNames(hosts))
                        .build(new JcaContentSignerBuilder("SHA256withECDSA")
                                .build((issuer == null ? keys : issuer.keys).getPrivate())));
    }

    private void write() throws Exception {
        Files.writeString(certificateFile(), pem("CERTIFICATE", certificate.getEncoded()));
        Files.writeString(keyFile(), pem("PRIVATE KEY", keys.getPrivate().getEncoded()));
        writeKeystore(keystore(), "PKCS12");
    }

    private KeyStore store(String type) throws Exception {
        KeyStore store = KeyStore.getInstance(type);
        store.load(null, null);
        store.setKeyEntry("key", keys.getPrivate(), PASSWORD.toCharArray(), new Certificate[] {certificate});
        return store;
    }

    private static String pem(String label, byte[] content) {
        String text = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(content);
        return "-----BEGIN " + label + "-----\n" + text + "\n-----END " + label + "-----\n";
    }

    public X509Certificate certificate() {
        return certificate;
    }

    public Path keystore() {
        return directory.resolve("keystore.p12");
    }

    public Path certificateFile() {
        return directory.resolve("certificate.pem");
    }

    public Path keyFile() {
        return directory.resolve("key.pem");
    }

    /** Kafka's settings for presenting this certificate and trusting the authority. */
    public Map<String, String> settings() {
        return Map.of(
                "ssl.keystore.type",
                "PKCS12",
                "ssl.keystore.location",
                keystore().toString(),
                "ssl.keystore.password",
                PASSWORD,
                "ssl.truststore.type",
                "PEM",
                "ssl.truststore.location",
                AUTHORITY.certificateFile().toString());
    }

    /** Presents this certificate, and trusts the authority. */
    public SSLContext context() {
        return context(AUTHORITY);
    }

    public SSLContext context(Certificates trusted) {
        return Unchecked.get(() -> {
            KeyManagerFactory own = KeyManagerFactory.getInstance("SunX509");
            own.init(store("JKS"), PASSWORD.toCharArray());
            TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
            trust.init(trusted.store("JKS"));
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(own.getKeyManagers(), trust.getTrustManagers(), null);
            return context;
        });
    }

    /** A socket that presents this certificate, and has not shaken hands yet. */
    public SSLSocket connect(int port) {
        return Unchecked.get(() -> (SSLSocket) context().getSocketFactory().createSocket("127.0.0.1", port));
    }

    /** The serial number that a port presents to this client. */
    public String serialAt(int port) {
        return Unchecked.get(() -> {
            try (SSLSocket socket = connect(port)) {
                return ((X509Certificate) socket.getSession().getPeerCertificates()[0])
                        .getSerialNumber()
                        .toString(16);
            }
        });
    }
}
