package io.corvid.s3.archive.node;

import io.corvid.api.audit.AuditLog;
import io.corvid.api.cluster.ClusterAccess;
import io.corvid.api.node.Node;
import io.corvid.credentials.node.OwnRules;
import io.corvid.s3.Bucket;
import io.corvid.s3.archive.format.Archive;
import io.corvid.s3.archive.record.Definition;
import io.corvid.s3.archive.record.Receipts;
import io.corvid.s3.archive.record.Surveyor;
import io.corvid.s3.archive.restore.Target;
import io.corvid.transfer.cluster.Cluster;
import io.corvid.transfer.guard.AuditedWork;
import io.corvid.transfer.journal.Journal;
import java.lang.management.ManagementFactory;
import java.util.Map;

/**
 * What a node's archives and restores work with. Its clients act as the node.
 *
 * @param node tells this node from the cluster's others, also after a restart
 */
record Site(Bucket bucket, Cluster cluster, Journal journal, AuditLog audit, String node) implements AutoCloseable {
    static Site of(Bucket bucket, ClusterAccess access, AuditLog audit, Node node) {
        // Only such a consumer connects on a thread of its own, and so counts as the node on plaintext.
        Cluster cluster = Cluster.ofNode(access, "archive", "docs/archive.md", Map.of("group.protocol", "consumer"));
        return new Site(bucket, cluster, new Journal(cluster, Shelves.TOPIC), audit, nameOf(node));
    }

    private static String nameOf(Node node) {
        String id = node.kafkaSettings().getOrDefault("node.id", "");
        String host = ManagementFactory.getRuntimeMXBean().getName().replaceFirst(".*@", "");
        return id.isEmpty()
                ? host + "-" + Integer.toHexString(node.dataDirectory().hashCode())
                : "node-" + id;
    }

    Archive archive(String name) {
        return new Archive(bucket, name);
    }

    Surveyor surveyor(String name, Definition definition) {
        return new Surveyor(archive(name), cluster, definition, receipts(name));
    }

    Receipts receipts(String name) {
        return new Receipts(cluster, OwnRules.ARCHIVE_GROUPS + name);
    }

    Target target(String name) {
        return new Target(cluster, journal, audited(name)::run);
    }

    AuditedWork audited(String name) {
        return new AuditedWork(
                audit, cluster, act -> act.by(AuditLog.NODE, "archive").with("archive", name));
    }

    @Override
    public void close() {
        journal.close();
        cluster.close();
    }
}
