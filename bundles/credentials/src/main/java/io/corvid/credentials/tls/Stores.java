package io.corvid.credentials.tls;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import io.corvid.credentials.Trial;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.Key;
import java.security.KeyPair;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.SecureRandom;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.cert.CertificateParsingException;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import javax.security.auth.x500.X500Principal;
import org.jspecify.annotations.Nullable;

/** A keystore and a truststore as they were loaded together. It judges whether they can serve, and replace others. */
public final class Stores {
    private static final Map<String, String> SIGNATURES =
            Map.of("RSA", "SHA256withRSA", "EC", "SHA256withECDSA", "EdDSA", "EdDSA", "DSA", "SHA256withDSA");

    private final StoreSettings settings;
    private final @Nullable KeyStore keys;
    private final char[] keyPassword;
    private final @Nullable KeyStore trust;
    private final List<X509Certificate[]> chains = new ArrayList<>();
    private final List<KeyPair> keyPairs = new ArrayList<>();
    private final List<X509Certificate> authorities = new ArrayList<>();

    /** The exception's message is for the user. */
    public Stores(StoreSettings settings, @Nullable KeyStore keys, char[] keyPassword, @Nullable KeyStore trust)
            throws IOException {
        this.settings = settings;
        this.keys = keys;
        this.keyPassword = keyPassword.clone();
        this.trust = trust;
        try {
            if (keys != null) {
                readChains(keys);
            }
            if (trust != null) {
                for (String alias : Collections.list(trust.aliases())) {
                    if (trust.getCertificate(alias) instanceof X509Certificate authority) {
                        authorities.add(authority);
                    }
                }
            }
        } catch (GeneralSecurityException e) {
            throw new IOException(
                    settings.describe("keystore") + " has a key that cannot be used (" + e.getMessage()
                            + "). Check the file and " + settings.prefix() + "key.password",
                    e);
        }
    }

    private void readChains(KeyStore store) throws GeneralSecurityException {
        for (String alias : Collections.list(store.aliases())) {
            Certificate[] chain = store.getCertificateChain(alias);
            if (chain != null && chain.length > 0) {
                Key key = store.getKey(alias, keyPassword);
                checkPair(key, chain[0]);
                keyPairs.add(new KeyPair(chain[0].getPublicKey(), (PrivateKey) key));
                chains.add(Arrays.copyOf(chain, chain.length, X509Certificate[].class));
            }
        }
    }

    /** A PEM file can hold any key beside any certificate, and then every handshake would fail. */
    private static void checkPair(Key key, Certificate certificate) throws GeneralSecurityException {
        String algorithm = SIGNATURES.get(key.getAlgorithm());
        if (algorithm != null && key.getEncoded() != null) {
            Signature signer = Signature.getInstance(algorithm);
            signer.initSign((PrivateKey) key);
            Signature verifier = Signature.getInstance(algorithm);
            verifier.initVerify(certificate.getPublicKey());
            if (!verifier.verify(signer.sign())) {
                throw new GeneralSecurityException("it does not belong to the certificate");
            }
        }
    }

    public List<X509Certificate> own() {
        return chains.stream().map(chain -> chain[0]).toList();
    }

    /** Every private key, with the public one of its certificate. */
    public List<KeyPair> keyPairs() {
        return List.copyOf(keyPairs);
    }

    /** The truststore's certificates. */
    public List<X509Certificate> authorities() {
        return authorities;
    }

    public boolean isTrial() {
        return Stream.concat(own().stream(), authorities.stream()).anyMatch(Trial::issued);
    }

    /** Refuses a keystore none of whose certificates is valid: some keep an expired one beside the new. */
    public Stores checkValid(Instant now) throws IOException {
        if (!chains.isEmpty() && own().stream().noneMatch(certificate -> isValid(certificate, now))) {
            X509Certificate first = own().get(0);
            String why = expiry(first).isBefore(now)
                    ? "expired on " + expiry(first) + ". Renew it"
                    : "is not valid before " + first.getNotBefore().toInstant() + ". Check this machine's clock";
            throw new IOException(settings.describe("keystore") + " has a certificate, of " + Naming.DN.nameOf(first)
                    + ", that " + why);
        }
        return this;
    }

    /** Refuses what would lock out the peers that {@code old} serves. The rules for names are Kafka's. */
    public Stores checkReplaces(Stores old) throws IOException {
        if (chains.isEmpty() && !old.chains.isEmpty()) {
            throw new IOException(settings.describe("keystore") + " has no key");
        }
        if (!allows("dn") && !subjects().equals(old.subjects())) {
            throw changed("subject " + subjects() + " in place of " + old.subjects(), "dn");
        }
        if (!allows("san") && !alternativeNames().containsAll(old.alternativeNames())) {
            throw changed("alternative names " + alternativeNames() + " in place of " + old.alternativeNames(), "san");
        }
        if (old.trustsItself() && !trustsItself()) {
            throw new IOException(settings.describe("truststore") + " does not trust " + settings.describe("keystore")
                    + ", as it did before. Replace the other of the two as well");
        }
        for (boolean asClient : List.of(true, false)) {
            Optional<String> fault = faultAsPeer(asClient);
            if (fault.isPresent() && old.faultAsPeer(asClient).isEmpty()) {
                throw new IOException(settings.describe("keystore") + " would no longer be accepted from a "
                        + (asClient ? "client" : "server") + " (" + fault.get()
                        + "). Have it issued as the old one was");
            }
        }
        return this;
    }

    /** What a node with the same truststore would hold against this one, such as a lost usage. */
    private Optional<String> faultAsPeer(boolean asClient) {
        if (trust == null || chains.size() != 1) {
            return Optional.empty();
        }
        try {
            X509TrustManager peer = (X509TrustManager) plainTrustManagers()[0];
            if (asClient) {
                peer.checkClientTrusted(chains.get(0), "UNKNOWN");
            } else {
                peer.checkServerTrusted(chains.get(0), "UNKNOWN");
            }
            return Optional.empty();
        } catch (GeneralSecurityException e) {
            return Optional.of(String.valueOf(e.getMessage()));
        }
    }

    private boolean allows(String part) {
        return Boolean.parseBoolean(settings.get("allow." + part + ".changes"));
    }

    private IOException changed(String what, String part) {
        return new IOException(settings.describe("keystore") + " has the " + what + ". That needs " + settings.prefix()
                + "allow." + part + ".changes=true, or a restart");
    }

    private Set<X500Principal> subjects() {
        return own().stream().map(X509Certificate::getSubjectX500Principal).collect(toSet());
    }

    private Set<Object> alternativeNames() throws IOException {
        Set<Object> names = new LinkedHashSet<>();
        for (X509Certificate certificate : own()) {
            try {
                // The rare kinds that come as bytes cannot be compared.
                requireNonNullElse(certificate.getSubjectAlternativeNames(), List.<List<?>>of()).stream()
                        .map(name -> name.get(1))
                        .filter(String.class::isInstance)
                        .forEach(names::add);
            } catch (CertificateParsingException e) {
                throw new IOException(settings.describe("keystore") + " has damaged alternative names", e);
            }
        }
        return names;
    }

    private boolean trustsItself() {
        return trust != null && chains.stream().anyMatch(this::leadsToAuthority);
    }

    /** By signatures alone, since the old certificate may have expired by now. */
    private boolean leadsToAuthority(X509Certificate[] chain) {
        return Stream.of(chain)
                .anyMatch(link ->
                        authorities.stream().anyMatch(authority -> authority.equals(link) || issued(authority, link)));
    }

    static boolean issued(X509Certificate issuer, X509Certificate certificate) {
        try {
            if (!issuer.getSubjectX500Principal().equals(certificate.getIssuerX500Principal())) {
                return false;
            }
            certificate.verify(issuer.getPublicKey());
            return true;
        } catch (GeneralSecurityException e) {
            return false;
        }
    }

    /** The own certificates, and the authorities of those. */
    public Stream<X509Certificate> dependedOn() {
        Stream<X509Certificate> issuers = authorities.stream()
                .filter(authority -> chains.stream().anyMatch(chain -> issued(authority, chain[chain.length - 1])));
        return Stream.concat(chains.stream().flatMap(Stream::of), issuers).distinct();
    }

    /** Sentences on those that are near their end. */
    public List<String> warnings(Instant now, Duration margin) {
        return dependedOn()
                .filter(certificate -> isEnding(certificate, now, margin))
                .map(certificate -> "The certificate of " + Naming.DN.nameOf(certificate)
                        + (expiry(certificate).isBefore(now) ? " expired on " : " expires on ") + expiry(certificate)
                        + ": see " + settings.describe("keystore") + ".")
                .toList();
    }

    /** One that lives only for days is not worth a warning until its last quarter. */
    private static boolean isEnding(X509Certificate certificate, Instant now, Duration margin) {
        Duration quarter = Duration.between(certificate.getNotBefore().toInstant(), expiry(certificate))
                .dividedBy(4);
        return Duration.between(now, expiry(certificate)).compareTo(Collections.min(List.of(margin, quarter))) < 0;
    }

    private static boolean isValid(X509Certificate certificate, Instant now) {
        return !now.isBefore(certificate.getNotBefore().toInstant()) && !now.isAfter(expiry(certificate));
    }

    private static Instant expiry(X509Certificate certificate) {
        return certificate.getNotAfter().toInstant();
    }

    public KeyManagerFactory keyManagers() throws GeneralSecurityException {
        KeyManagerFactory factory =
                KeyManagerFactory.getInstance(setting("keymanager.algorithm", KeyManagerFactory.getDefaultAlgorithm()));
        factory.init(keys, keys == null ? null : keyPassword);
        return factory;
    }

    /** With no truststore, the JDK's authorities are trusted. */
    public TrustManager[] trustManagers(PeerRules rules) throws GeneralSecurityException {
        return rules.addedTo(plainTrustManagers());
    }

    /** The same with no rules of Corvid's. */
    public TrustManager[] plainTrustManagers() throws GeneralSecurityException {
        TrustManagerFactory factory = TrustManagerFactory.getInstance(
                setting("trustmanager.algorithm", TrustManagerFactory.getDefaultAlgorithm()));
        factory.init(trust);
        return factory.getTrustManagers();
    }

    public SSLContext context(PeerRules rules) throws IOException {
        String protocol = setting("protocol", "TLS");
        String provider = settings.get("provider");
        String random = settings.get("secure.random.implementation");
        try {
            SSLContext context =
                    provider.isEmpty() ? SSLContext.getInstance(protocol) : SSLContext.getInstance(protocol, provider);
            context.init(
                    keyManagers().getKeyManagers(),
                    trustManagers(rules),
                    random.isEmpty() ? null : SecureRandom.getInstance(random));
            return context;
        } catch (GeneralSecurityException e) {
            throw new IOException(settings.describe("keystore") + " cannot be used: " + e.getMessage(), e);
        }
    }

    private String setting(String name, String otherwise) {
        return settings.get(name).isEmpty() ? otherwise : settings.get(name);
    }
}
