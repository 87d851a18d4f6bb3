package io.corvid.broker.auth;

import io.corvid.credentials.tls.Naming;

/** {@code corvid.principal=fingerprint}. */
public final class Sha256PrincipalBuilder extends CertificateNamer {
    public Sha256PrincipalBuilder() {
        super(Naming.FINGERPRINT);
    }
}
