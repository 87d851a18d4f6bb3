package io.corvid.credentials.tls;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;

/** Reads PEM, whatever stands between its blocks. */
final class Pem {
    private Pem() {}

    static List<byte[]> blocks(byte[] content, String label) throws GeneralSecurityException {
        String[] parts = new String(content, ISO_8859_1).split("-----BEGIN " + label + "-----", -1);
        List<byte[]> blocks = new ArrayList<>();
        for (int i = 1; i < parts.length; i++) {
            int end = parts[i].indexOf("-----END " + label + "-----");
            try {
                blocks.add(Base64.getMimeDecoder().decode(parts[i].substring(0, end)));
            } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
                throw new GeneralSecurityException("its " + label + " number " + i + " is damaged or cut short", e);
            }
        }
        return blocks;
    }

    static KeyStore truststore(byte[] content) throws IOException, GeneralSecurityException {
        KeyStore store = emptyStore();
        for (Certificate certificate : certificates(content)) {
            store.setCertificateEntry(Integer.toString(store.size()), certificate);
        }
        return store;
    }

    /** The key is PKCS #8, as in Kafka. An empty password stands for a key that is not encrypted. */
    static KeyStore keystore(byte[] content, char[] password) throws IOException, GeneralSecurityException {
        Certificate[] chain = certificates(content).toArray(Certificate[]::new);
        List<byte[]> keys = blocks(content, password.length == 0 ? "PRIVATE KEY" : "ENCRYPTED PRIVATE KEY");
        if (keys.size() != 1) {
            throw new GeneralSecurityException(
                    "it must have one key in PKCS #8, encrypted exactly if there is a key password");
        }
        KeyStore store = emptyStore();
        if (password.length == 0) {
            KeyFactory factory = KeyFactory.getInstance(chain[0].getPublicKey().getAlgorithm());
            store.setKeyEntry("key", factory.generatePrivate(new PKCS8EncodedKeySpec(keys.get(0))), password, chain);
        } else {
            store.setKeyEntry("key", keys.get(0), chain);
        }
        return store;
    }

    private static List<Certificate> certificates(byte[] content) throws GeneralSecurityException {
        List<Certificate> certificates = new ArrayList<>();
        for (byte[] block : blocks(content, "CERTIFICATE")) {
            certificates.add(
                    CertificateFactory.getInstance("X.509").generateCertificate(new ByteArrayInputStream(block)));
        }
        if (certificates.isEmpty()) {
            throw new GeneralSecurityException("no certificate can be read from it");
        }
        return certificates;
    }

    private static KeyStore emptyStore() throws IOException, GeneralSecurityException {
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        return store;
    }
}
