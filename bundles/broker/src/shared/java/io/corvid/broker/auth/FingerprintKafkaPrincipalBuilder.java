package io.corvid.broker.auth;

import io.corvid.credentials.tls.Naming;

/** {@code corvid.principal=serial}. Despite its name it identifies by serial number, as its users expect. */
public final class FingerprintKafkaPrincipalBuilder extends CertificateNamer {
    public FingerprintKafkaPrincipalBuilder() {
        super(Naming.SERIAL);
    }
}
