package io.corvid.credentials;

import java.security.cert.X509Certificate;

/** The marks by which trial material is known wherever it is copied to, so that it can be kept to loopback. */
public final class Trial {
    public static final String UNIT = "OU=Corvid trial";
    public static final String REALM = "CORVID.TRIAL";
    public static final String REFUSAL =
            "is not on loopback, and has trial material. Give it certificates and a keytab of your own";

    private Trial() {}

    public static boolean issued(X509Certificate certificate) {
        return certificate.getIssuerX500Principal().getName().contains(UNIT);
    }

    public static boolean owns(String kerberosPrincipal) {
        return kerberosPrincipal.endsWith("@" + REALM);
    }
}
