package io.corvid.serde.encrypted;

/** What users can set. Its text is its whole name. */
enum Setting {
    DELEGATE("delegate", "", "The class whose bytes are encrypted. By default the data is bytes already."),
    SECRET("secret", "", "The secret that writers and readers share, of at least 16 characters."),
    KEY_SECRET("key.secret", "", "The secret for record keys, which can never be rotated."),
    KEY_SHOW_SCHEMA_ID("key.show.schema.id", "false", "Makes the schema's id a readable part of each record key."),
    KEY_DELEGATE("key.delegate", "", "The delegate for record keys, if it is another."),
    TRUSTSTORE_LOCATION("truststore.location", "", "The certificates of all who may read what is written."),
    TRUSTSTORE_TYPE("truststore.type", "", "PEM for such a file. PKCS12 and JKS are recognised."),
    TRUSTSTORE_PASSWORD("truststore.password", "", "The truststore's password."),
    KEYSTORE_LOCATION("keystore.location", "", "The private keys with which to read."),
    KEYSTORE_TYPE("keystore.type", "", "PEM for such a file. PKCS12 and JKS are recognised."),
    KEYSTORE_PASSWORD("keystore.password", "", "The keystore's password."),
    KEY_PASSWORD("key.password", "", "The private keys' password, if it is not the keystore's."),
    MAX_RECORDS("data.key.max.records", "1000000", "How many records one data key encrypts."),
    MAX_AGE("data.key.max.age.ms", "300000", "How long one data key encrypts."),
    COMPRESSION("compression", "none", "none, or zlib to compress values first. Their length then tells of them."),
    MAX_DECOMPRESSED("max.decompressed.bytes", "8388608", "The largest value that is compressed or decompressed."),
    SHOW_SCHEMA_ID("show.schema.id", "false", "Leaves a value's schema id readable, for the policy schema-id."),
    ALLOW_PLAINTEXT("allow.plaintext", "false", "Also reads records that are not encrypted, during a migration.");

    static final String PREFIX = "corvid.encryption.";

    private final String shortName;
    private final String otherwise;
    private final String meaning;

    Setting(String shortName, String otherwise, String meaning) {
        this.shortName = shortName;
        this.otherwise = otherwise;
        this.meaning = meaning;
    }

    String shortName() {
        return shortName;
    }

    /** Empty if it has no default. */
    String otherwise() {
        return otherwise;
    }

    String meaning() {
        return meaning;
    }

    boolean isSensitive() {
        return shortName.endsWith("secret") || shortName.endsWith("password");
    }

    @Override
    public String toString() {
        return PREFIX + shortName;
    }
}
