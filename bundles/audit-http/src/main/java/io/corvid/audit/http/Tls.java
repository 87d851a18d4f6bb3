package io.corvid.audit.http;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.ComponentException;

/** Loads the stores that the settings name. */
final class Tls {
    private static final String PREFIX = "corvid.audit.http.";

    private Tls() {}

    private interface Loader<T> {
        T load(File file) throws IOException, GeneralSecurityException;
    }

    static SSLContext context(HttpSettings settings) {
        KeyManager[] keys =
                load("keystore", settings.corvid_audit_http_keystore_location(), file -> keys(file, settings));
        TrustManager[] trust =
                load("truststore", settings.corvid_audit_http_truststore_location(), file -> trust(file, settings));
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(keys, trust, null);
            return context;
        } catch (GeneralSecurityException e) {
            throw new ComponentException("This Java cannot do TLS: " + e.getMessage(), e);
        }
    }

    private static <T> @Nullable T load(String store, String location, Loader<T> loader) {
        try {
            return location.isEmpty() ? null : loader.load(new File(location));
        } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
            throw new ComponentException(PREFIX + store + ".location " + location + " does not open (" + e.getMessage()
                    + "). Check the file and the other " + PREFIX + store + ".* settings.");
        }
    }

    private static KeyManager[] keys(File file, HttpSettings settings) throws IOException, GeneralSecurityException {
        char[] password = settings.corvid_audit_http_keystore_password().toCharArray();
        KeyManagerFactory factory = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        factory.init(KeyStore.getInstance(file, password), password);
        return factory.getKeyManagers();
    }

    private static TrustManager[] trust(File file, HttpSettings settings) throws IOException, GeneralSecurityException {
        String password = settings.corvid_audit_http_truststore_password();
        KeyStore authorities = settings.corvid_audit_http_truststore_type().equals("PEM")
                ? pem(file)
                : KeyStore.getInstance(file, password.isEmpty() ? null : password.toCharArray());
        if (authorities.size() == 0) {
            throw new IOException("no certificate can be read from it");
        }
        TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        factory.init(authorities);
        return factory.getTrustManagers();
    }

    private static KeyStore pem(File file) throws IOException, GeneralSecurityException {
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        try (InputStream in = Files.newInputStream(file.toPath())) {
            for (Certificate certificate :
                    CertificateFactory.getInstance("X.509").generateCertificates(in)) {
                store.setCertificateEntry(Integer.toString(store.size()), certificate);
            }
        }
        return store;
    }
}
