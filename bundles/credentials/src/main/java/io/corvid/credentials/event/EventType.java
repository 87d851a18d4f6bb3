package io.corvid.credentials.event;

import static io.corvid.credentials.event.EventType.Recorded.SINGLY;
import static io.corvid.credentials.event.EventType.Recorded.SUMMARISED;

import io.corvid.api.audit.Act;
import io.corvid.api.audit.AuditLog;

/**
 * Every type of audit event that Corvid's bundles record. docs/audit-events.md is generated from it, and the linter
 * lets no bundle make an act in another way. It is no contract: to a plugin a type is any text.
 */
public enum EventType {
    TOPIC_CREATE("topic.create", SINGLY, "A topic is created, automatically too."),
    TOPIC_GROW("topic.grow", SINGLY, "A topic gets more partitions."),
    TOPIC_DELETE("topic.delete", SINGLY, "A topic is deleted."),
    TOPIC_READ(AuditLog.TOPIC_READ, SUMMARISED, "A topic in `corvid.audit.topics` is read."),
    TOPIC_WRITE(AuditLog.TOPIC_WRITE, SUMMARISED, "A topic in `corvid.audit.topics` is written."),
    RECORDS_DELETE("records.delete", SINGLY, "A partition's records are deleted up to an offset."),
    RECORD_REFUSED("record.refused", SUMMARISED, "A record policy refuses a batch. `latest` has the last reason."),
    TRANSACTION_FORCE(
            "transaction.force",
            SUMMARISED,
            "A marker is written that no coordinator wrote, as by `kafka-transactions.sh abort`."),
    PARTITION_REASSIGN(
            "partition.reassign", SINGLY, "A partition gets other replicas, or its reassignment is cancelled."),
    REPLICA_MOVE("replica.move", SINGLY, "A replica moves to another log directory."),
    LEADER_ELECT("leader.elect", SINGLY, "An election of leaders is asked for."),
    GROUP_DELETE("group.delete", SINGLY, "A group is deleted."),
    GROUP_OFFSETS_DELETE("group.offsets.delete", SINGLY, "A group's offsets are deleted."),
    GROUP_OFFSETS_RESET(
            "group.offsets.reset",
            SINGLY,
            "A group's offsets are set. Commits with no member id, which tools and consumers with assigned "
                    + "partitions send, are summarised, and `latest` has the last offsets."),
    CONFIG_ALTER(
            "config.alter",
            SINGLY,
            "Settings of a topic, a broker, a group, a logger or Corvid change. It has the old and new values."),
    QUOTA_ALTER("quota.alter", SINGLY, "A client's quota changes. It has the old and new values."),
    ACL_CREATE("acl.create", SINGLY, "An ACL is created."),
    ACL_DELETE("acl.delete", SINGLY, "An ACL is deleted. A filter gives an event for each ACL that it deletes."),
    ACCESS_APPLY("access.apply", SINGLY, "The [access policy](access.md) is replaced."),
    ACCESS_MIRROR("access.mirror", SINGLY, "A source's access policy has crossed to a mirror's target."),
    ACCESS_DENIED("access.denied", SUMMARISED, "A request is denied, and has no type of its own."),
    POLICY_SET(
            "policy.set",
            SINGLY,
            "A topic's [record policies](record-policies.md) are stored. `unconfirmed` names the brokers that did"
                    + " not confirm it."),
    POLICY_UNSET("policy.unset", SINGLY, "A topic's record policies are removed. It has `unconfirmed` too."),
    SCRAM_ALTER("scram.alter", SINGLY, "A SCRAM credential is set."),
    SCRAM_DELETE("scram.delete", SINGLY, "A SCRAM credential is deleted."),
    TOKEN_CREATE("token.create", SINGLY, "A delegation token is created."),
    TOKEN_RENEW("token.renew", SINGLY, "A delegation token is renewed."),
    TOKEN_EXPIRE("token.expire", SINGLY, "A delegation token's life is cut short."),
    LOGIN_SUCCESS(AuditLog.LOGIN, SUMMARISED, "A connection makes its first request, with `corvid.audit.logins=true`."),
    LOGIN_FAILURE(
            "login.failure", SUMMARISED, "A TLS handshake, a SASL login or an HTTP login fails. It has the reason."),
    CERTIFICATE_RELOAD(
            "certificate.reload",
            SUMMARISED,
            "Stores are [read again](login-certificates.md#replacing-certificates), or refused."),
    USER_ADD("user.add", SINGLY, "An [HTTP user](http.md#passwords) is added. No event has a password or a hash."),
    USER_ALTER("user.alter", SINGLY, "An HTTP user gets a new password."),
    USER_ROLES("user.roles", SINGLY, "An HTTP user's roles change."),
    USER_REMOVE("user.remove", SINGLY, "An HTTP user is removed."),
    CONSOLE_LOGIN("console.login", SUMMARISED, "A session of [the console](console.md#audit) is opened."),
    MESSAGES_READ("messages.read", SINGLY, "Someone reads messages in the console."),
    MESSAGES_PRODUCE("messages.produce", SINGLY, "Someone writes a message in the console."),
    QUORUM_ADD("quorum.add", SINGLY, "A controller becomes a voter."),
    QUORUM_REMOVE("quorum.remove", SINGLY, "A voter is removed."),
    BROKER_UNREGISTER("broker.unregister", SINGLY, "A broker is unregistered."),
    CLUSTER_FEATURE_ALTER("cluster.feature.alter", SINGLY, "The level of one of Kafka's features changes."),
    CLUSTER_SET("cluster.set", SINGLY, "`cluster set` changes Kafka's settings on all brokers."),
    CLUSTER_NODE_REMOVE("cluster.node.remove", SINGLY, "`cluster remove` has the cluster forget a node."),
    CLUSTER_REBALANCE("cluster.rebalance", SINGLY, "A [rebalance](operations.md#rebalancing) is begun."),
    CLUSTER_REBALANCE_CANCEL("cluster.rebalance.cancel", SINGLY, "A rebalance is cancelled."),
    CLUSTER_REBALANCE_THROTTLE("cluster.rebalance.throttle", SINGLY, "A running rebalance gets another throttle."),
    SCHEMA_REGISTER(
            "schema.register",
            SINGLY,
            "A version is added to a subject of [the registry](registry.md). No event has a schema's text."),
    SCHEMA_DELETE("schema.delete", SINGLY, "A version, a subject or a context is deleted."),
    SCHEMA_CONFIG("schema.config", SINGLY, "The settings of a subject or a context change, such as its compatibility."),
    SCHEMA_MODE("schema.mode", SINGLY, "The mode of a subject or a context changes."),
    SCHEMA_CONSUMERS(
            "schema.consumers", SINGLY, "Those whose [consent](registry.md#consent) a subject needs are named."),
    SCHEMA_PROPOSE("schema.propose", SINGLY, "A schema begins to wait for consent."),
    SCHEMA_APPROVE("schema.approve", SINGLY, "A consumer approves a proposal."),
    SCHEMA_REJECT("schema.reject", SINGLY, "A consumer rejects a proposal."),
    SCHEMA_WITHDRAW("schema.withdraw", SINGLY, "A proposal is taken back."),
    SCHEMA_READ("schema.read", SUMMARISED, "A read of the registry is denied."),
    CONNECTOR_CREATE("connector.create", SINGLY, "A connector is created through [Connect's API](connect.md)."),
    CONNECTOR_ALTER("connector.alter", SINGLY, "A connector's settings are replaced or patched."),
    CONNECTOR_DELETE("connector.delete", SINGLY, "A connector is deleted."),
    CONNECTOR_PAUSE("connector.pause", SINGLY, "A connector is paused."),
    CONNECTOR_RESUME("connector.resume", SINGLY, "A connector is resumed."),
    CONNECTOR_STOP("connector.stop", SINGLY, "A connector is stopped."),
    CONNECTOR_RESTART("connector.restart", SINGLY, "A connector, or one of its tasks, is restarted."),
    CONNECTOR_OFFSETS_ALTER("connector.offsets.alter", SINGLY, "A connector's offsets are set."),
    CONNECTOR_OFFSETS_RESET("connector.offsets.reset", SINGLY, "A connector's offsets are removed."),
    CONNECTOR_TOPICS_RESET(
            "connector.topics.reset", SINGLY, "The list of the topics that a connector has used is emptied."),
    CONNECTOR_READ("connector.read", SUMMARISED, "A read of a connector's status, offsets or settings is denied."),
    CONNECTOR_VALIDATE("connector.validate", SUMMARISED, "A validation of a connector's settings is denied."),
    CONNECTOR_TASKS_ALTER(
            "connector.tasks.alter", SUMMARISED, "A request that only workers may make of each other is denied."),
    CONNECT_REQUEST("connect.request", SUMMARISED, "Any other request to Connect's API is denied."),
    LOGGER_ALTER("logger.alter", SINGLY, "A logger's level is set through Connect's API."),
    LOGGER_READ("logger.read", SUMMARISED, "A read of the loggers' levels through Connect's API is denied."),
    MIRROR_FAILOVER("mirror.failover", SINGLY, "A flow [fails over](failover.md)."),
    MIRROR_DEMOTE("mirror.demote", SINGLY, "A flow's target becomes a standby again."),
    MIRROR_ACKNOWLEDGE("mirror.acknowledge", SINGLY, "A flow's losses are accepted."),
    MIRROR_PAUSE("mirror.pause", SINGLY, "A flow is paused."),
    MIRROR_RESUME("mirror.resume", SINGLY, "A flow is resumed."),
    MIRROR_RESTART("mirror.restart", SINGLY, "A flow's connectors and tasks are started anew."),
    ARCHIVE_CREATE("archive.create", SINGLY, "An [archive](archive.md) is begun, or gets other topics."),
    ARCHIVE_PAUSE("archive.pause", SINGLY, "An archive is paused."),
    ARCHIVE_RESUME("archive.resume", SINGLY, "An archive is resumed."),
    ARCHIVE_RESTART("archive.restart", SINGLY, "An archive's writers are started anew."),
    ARCHIVE_STOP("archive.stop", SINGLY, "An archive is ended."),
    ARCHIVE_RESTORE("archive.restore", SINGLY, "A restore is begun, or taken up again."),
    ARCHIVE_RESTORE_CANCEL("archive.restore.cancel", SINGLY, "A restore is cancelled."),
    ARCHIVE_RESTORE_END("archive.restore.end", SINGLY, "A restore has ended. The outcome says how."),
    BUNDLE_INSTALL("bundle.install", SINGLY, "A bundle is installed or replaced."),
    BUNDLE_RESTART("bundle.restart", SINGLY, "A bundle is restarted."),
    BUNDLE_UNINSTALL("bundle.uninstall", SINGLY, "A bundle is removed."),
    FEATURE_INSTALL("feature.install", SINGLY, "A feature is added to a node."),
    FEATURE_UNINSTALL("feature.uninstall", SINGLY, "A feature is taken from a node."),
    NODE_START("node.start", SINGLY, "A node starts."),
    NODE_STOP("node.stop", SINGLY, "A node stops."),
    AUDIT_EXPORT("audit.export", SINGLY, "Someone downloads events from the console."),
    AUDIT_TRIM("audit.trim", SINGLY, "The journal's oldest events are removed."),
    AUDIT_LOST("audit.lost", SINGLY, "Events could not be written. `count` says how many."),
    AUDIT_PROVIDER_RELEASE(
            "audit.provider.release",
            SINGLY,
            "A provider's cursor is released. `undelivered` counts the events that it never got.");

    /** How the events of a type reach the journal, once permission was given. */
    public enum Recorded {
        SINGLY,
        SUMMARISED
    }

    private final String label;
    private final Recorded recorded;
    private final String occasion;

    EventType(String label, Recorded recorded, String occasion) {
        this.label = label;
        this.recorded = recorded;
        this.occasion = occasion;
    }

    /** An act of this type on that resource. */
    public Act on(String subject) {
        return Act.of(label, subject);
    }

    /** As events spell it. Users' filters depend on it, so it never changes. */
    public String label() {
        return label;
    }

    public Recorded recorded() {
        return recorded;
    }

    /** When it is recorded, in Markdown. */
    public String occasion() {
        return occasion;
    }
}
