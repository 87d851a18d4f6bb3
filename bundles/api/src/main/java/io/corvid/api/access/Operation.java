package io.corvid.api.access;

import java.util.List;
import java.util.Optional;

/** What is done to a resource, by Kafka's name for it. Later releases may bring others than the constants here. */
public record Operation(String name) {
    public static final Operation READ = new Operation("READ");
    public static final Operation WRITE = new Operation("WRITE");
    public static final Operation CREATE = new Operation("CREATE");
    public static final Operation DELETE = new Operation("DELETE");
    public static final Operation ALTER = new Operation("ALTER");
    public static final Operation DESCRIBE = new Operation("DESCRIBE");
    public static final Operation CLUSTER_ACTION = new Operation("CLUSTER_ACTION");
    public static final Operation DESCRIBE_CONFIGS = new Operation("DESCRIBE_CONFIGS");
    public static final Operation ALTER_CONFIGS = new Operation("ALTER_CONFIGS");
    public static final Operation IDEMPOTENT_WRITE = new Operation("IDEMPOTENT_WRITE");
    public static final Operation CREATE_TOKENS = new Operation("CREATE_TOKENS");
    public static final Operation DESCRIBE_TOKENS = new Operation("DESCRIBE_TOKENS");
    public static final Operation TWO_PHASE_COMMIT = new Operation("TWO_PHASE_COMMIT");

    /**
     * Changing SCRAM credentials, or a listener's settings of authentication, by which one could log in as another. It
     * is Corvid's own: it is asked of the cluster besides Kafka's questions, and only a DENY counts.
     */
    public static final Operation ALTER_LOGINS = new Operation("ALTER_LOGINS");

    /** Only in rules, where it stands for every operation. */
    public static final Operation ALL = new Operation("ALL");

    private static final List<Operation> KNOWN = List.of(
            READ,
            WRITE,
            CREATE,
            DELETE,
            ALTER,
            DESCRIBE,
            CLUSTER_ACTION,
            DESCRIBE_CONFIGS,
            ALTER_CONFIGS,
            IDEMPOTENT_WRITE,
            CREATE_TOKENS,
            DESCRIBE_TOKENS,
            TWO_PHASE_COMMIT,
            ALTER_LOGINS);
    private static final List<Operation> ALLOW_DESCRIBE = List.of(DESCRIBE, ALL, READ, WRITE, DELETE, ALTER);
    private static final List<Operation> ALLOW_DESCRIBE_CONFIGS = List.of(DESCRIBE_CONFIGS, ALL, ALTER_CONFIGS);

    /** The operations that this release asks about. */
    public static List<Operation> known() {
        return KNOWN;
    }

    /** Finds a known operation as people write it: {@code alter-configs}, {@code AlterConfigs}. */
    public static Optional<Operation> parse(String typed) {
        return Names.find(typed, KNOWN, Operation::name);
    }

    /** The operations of which any, when allowed, allows this one. By Kafka's rules, whoever may read may describe. */
    public List<Operation> allowedBy() {
        if (equals(DESCRIBE)) {
            return ALLOW_DESCRIBE;
        }
        return equals(DESCRIBE_CONFIGS) ? ALLOW_DESCRIBE_CONFIGS : deniedBy();
    }

    /** The operations of which any, when denied, denies this one. */
    public List<Operation> deniedBy() {
        return List.of(this, ALL);
    }

    @Override
    public String toString() {
        return name;
    }
}
