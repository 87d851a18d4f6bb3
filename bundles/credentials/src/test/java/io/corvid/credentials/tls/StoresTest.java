package io.corvid.credentials.tls;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v2CRLBuilder;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.ContentSigner;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StoresTest {
    private static final Instant START = Instant.parse("2027-01-01T00:00:00Z");

    @TempDir
    private Path directory;

    private static KeyPair newKeys() throws GeneralSecurityException {
        return KeyPairGenerator.getInstance("EC").generateKeyPair();
    }

    private static X509Certificate selfSigned(KeyPair keys, int days, String... hosts) throws Exception {
        X500Name name = new X500Name("CN=node");
        GeneralName[] names = Stream.of(hosts)
                .map(host -> new GeneralName(GeneralName.dNSName, host))
                .toArray(GeneralName[]::new);
        return new JcaX509CertificateConverter()
                .getCertificate(new JcaX509v3CertificateBuilder(
                                name,
                                BigInteger.valueOf(0x0a0b),
                                Date.from(START),
                                Date.from(day(days)),
                                name,
                                keys.getPublic())
                        .addExtension(Extension.subjectAlternativeName, false, new GeneralNames(names))
                        .build(signer(keys)));
    }

    private static Instant day(int number) {
        return START.plus(Duration.ofDays(number));
    }

    /** As OpenSSL on Windows exports it: with remarks, and its own line ends. */
    private Stores load(KeyPair keys, X509Certificate certificate, String allowedChange) throws Exception {
        Base64.Encoder encoder = Base64.getMimeEncoder();
        String text = String.join(
                "\r\n",
                "\uFEFFBag Attributes",
                "  Ключ",
                "-----BEGIN PRIVATE " + "KEY----- ",
                encoder.encodeToString(keys.getPrivate().getEncoded()),
                "-----END PRIVATE KEY-----",
                "-----BEGIN CERTIFICATE-----",
                encoder.encodeToString(certificate.getEncoded()),
                "-----END CERTIFICATE-----");
        Path file = Files.writeString(directory.resolve("node.pem"), text);
        return new StoreSettings(
                        "ssl.",
                        Map.of(
                                "ssl.keystore.type",
                                "pem",
                                "ssl.keystore.location",
                                file,
                                "ssl.allow." + allowedChange + ".changes",
                                "true"))
                .load();
    }

    private Stores load(int days, String allowedChange, String... hosts) throws Exception {
        KeyPair keys = newKeys();
        return load(keys, selfSigned(keys, days, hosts), allowedChange);
    }

    @Test
    void aKeyMustBeItsCertificates() {
        assertThatThrownBy(() -> load(newKeys(), selfSigned(newKeys(), 1, "a"), "none"))
                .hasMessageContainingAll("ssl.keystore.location", "does not belong to the certificate");
    }

    @Test
    void anAlternativeNameMayBeAddedAndIsLostOnlyBySetting() throws Exception {
        Stores old = load(1, "none", "a");

        assertThat(load(1, "none", "a", "b").checkReplaces(old)).isNotNull();
        assertThat(load(1, "san", "b").checkReplaces(old)).isNotNull();
        assertThatThrownBy(() -> load(1, "dn", "b").checkReplaces(old))
                .hasMessageContaining("ssl.allow.san.changes=true");
    }

    @ParameterizedTest
    @CsvSource({"365,334,false", "365,336,true", "8,5,false", "8,7,true", "8,9,true"})
    void theWarningComesWithinTheMarginAndTheLastQuarter(int life, int today, boolean warns) throws Exception {
        assertThat(load(life, "none", "a").warnings(day(today), Duration.ofDays(30)))
                .hasSize(warns ? 1 : 0);
    }

    @Test
    void aCertificateOutsideItsTimeIsRefused() throws Exception {
        Stores stores = load(1, "none", "a");

        assertThatThrownBy(() -> stores.checkValid(day(2))).hasMessageContaining("expired on 2027-01-02");
        assertThatThrownBy(() -> stores.checkValid(day(-1))).hasMessageContaining("clock");
    }

    @Test
    void anotherAuthorityCannotPassForTheSoleIssuerByItsName() throws Exception {
        X509Certificate issuer = selfSigned(newKeys(), 1, "a");
        SoleIssuer sole = SoleIssuer.of("", List.of(issuer));

        sole.check(issuer);
        assertThatThrownBy(() -> sole.check(selfSigned(newKeys(), 1, "a")))
                .hasMessageContaining("corvid.principal.issuer");
        assertThat(Naming.SERIAL.nameOf(issuer)).isEqualTo("a0b");
    }

    @Test
    void aRevokedAuthorityInTheTruststoreTakesItsClientsWithIt() throws Exception {
        KeyPair rootKeys = newKeys();
        KeyPair issuerKeys = newKeys();
        X509Certificate root = selfSigned(rootKeys, 1, "a");
        X509Certificate issuer = signed("CN=issuer", issuerKeys, root, rootKeys);
        X509Certificate[] leafAlone = {signed("CN=client", newKeys(), issuer, issuerKeys)};
        Path list = Files.write(
                directory.resolve("list.der"),
                new JcaX509v2CRLBuilder(root, Date.from(START))
                        .addCRLEntry(issuer.getSerialNumber(), Date.from(START), 0)
                        .build(signer(rootKeys))
                        .getEncoded());

        assertThatThrownBy(() -> Revocations.read(list).check(leafAlone, List.of(root, issuer)))
                .hasMessageContainingAll("CN=issuer", "is revoked");
    }

    private static X509Certificate signed(String name, KeyPair keys, X509Certificate issuer, KeyPair issuerKeys)
            throws Exception {
        return new JcaX509CertificateConverter()
                .getCertificate(new JcaX509v3CertificateBuilder(
                                issuer,
                                BigInteger.ONE,
                                Date.from(START),
                                Date.from(day(1)),
                                new X500Name(name),
                                keys.getPublic())
                        .build(signer(issuerKeys)));
    }

    private static ContentSigner signer(KeyPair keys) throws Exception {
        return new JcaContentSignerBuilder("SHA256withECDSA").build(keys.getPrivate());
    }
}
