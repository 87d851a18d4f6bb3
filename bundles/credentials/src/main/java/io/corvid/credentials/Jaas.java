package io.corvid.credentials;

/** The syntax of {@code sasl.jaas.config}. */
public final class Jaas {
    private Jaas() {}

    /** Returns the text as it must stand between quotes, double or single. */
    public static String escape(String text) {
        return text.replace("\\", "\\\\")
                .replace("\"", "\\\"")
                .replace("'", "\\'")
                .replace("\n", "\\n")
                .replace("\r", "\\r");
    }

    public static String quote(String text) {
        return '"' + escape(text) + '"';
    }

    /** A Kerberos login for a server or a client. */
    public static String keytabLogin(String keytab, String principal) {
        return "com.sun.security.auth.module.Krb5LoginModule required useKeyTab=true storeKey=true "
                + "doNotPrompt=true refreshKrb5Config=true keyTab=" + quote(keytab) + " principal=" + quote(principal)
                + ";";
    }
}
