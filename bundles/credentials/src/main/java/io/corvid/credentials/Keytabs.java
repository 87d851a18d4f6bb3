package io.corvid.credentials;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import javax.security.auth.kerberos.KerberosPrincipal;
import javax.security.auth.kerberos.KeyTab;

/** Finds out what is wrong with a keytab, of which the JDK says only that it could not get a password. */
public final class Keytabs {
    private Keytabs() {}

    /** Returns the cause and the remedy, as a sentence's end, if the file has no key for the principal. */
    public static Optional<String> fault(String file, String principal) {
        if (!Files.isReadable(Path.of(file))) {
            return Optional.of("the keytab " + file + " is missing, or this user may not read it");
        }
        try {
            KerberosPrincipal name = new KerberosPrincipal(principal);
            return KeyTab.getInstance(name, new File(file)).getKeys(name).length > 0
                    ? Optional.empty()
                    : Optional.of("the keytab " + file + " has no key for " + name
                            + ". See 'klist -k', and mind the letter case");
        } catch (IllegalArgumentException e) {
            return Optional.of("\"" + principal + "\" is no Kerberos principal (" + e.getMessage()
                    + "). Write it as SERVICE/HOST@REALM");
        }
    }

    /** Empty if krb5.conf names none. */
    public static String defaultRealm() {
        try {
            return new KerberosPrincipal("anyone").getRealm();
        } catch (IllegalArgumentException e) {
            return "";
        }
    }
}
