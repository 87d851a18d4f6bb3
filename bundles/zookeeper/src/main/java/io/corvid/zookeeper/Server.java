package io.corvid.zookeeper;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import javax.security.sasl.SaslException;
import org.apache.zookeeper.server.DatadirCleanupManager;
import org.apache.zookeeper.server.ServerConfig;
import org.apache.zookeeper.server.ZooKeeperServerMain;
import org.apache.zookeeper.server.admin.AdminServer;
import org.apache.zookeeper.server.quorum.Leader;
import org.apache.zookeeper.server.quorum.LearnerHandler;
import org.apache.zookeeper.server.quorum.QuorumPeer;
import org.apache.zookeeper.server.quorum.QuorumPeerConfig;
import org.apache.zookeeper.server.quorum.QuorumPeerMain;
import org.jspecify.annotations.Nullable;

/** One ZooKeeper server, alone or in an ensemble. */
final class Server {
    private final QuorumPeerConfig config = new QuorumPeerConfig();
    private final DatadirCleanupManager cleaner;
    private volatile @Nullable QuorumPeer peer;
    private volatile boolean servesAlone;

    private final QuorumPeerMain inEnsemble = new QuorumPeerMain() {
        @Override
        protected QuorumPeer getQuorumPeer() throws SaslException {
            QuorumPeer made = super.getQuorumPeer();
            peer = made;
            return made;
        }
    };
    private final ZooKeeperServerMain alone = new ZooKeeperServerMain() {
        @Override
        protected void serverStarted() {
            servesAlone = true;
        }
    };

    /** An empty id leaves it to the file {@code myid}. */
    Server(Properties settings, String id) throws IOException, QuorumPeerConfig.ConfigException {
        Path file = Files.createDirectories(Path.of(settings.getProperty("dataDir")))
                .resolve(ServerSettings.ID);
        if (!id.isEmpty() && Files.notExists(file)) {
            Files.writeString(file, id + "\n");
        } else if (!id.isEmpty() && !Files.readString(file).strip().equals(id)) {
            throw new IOException(
                    file + " is another server's, and myid is " + id + ". Correct that setting or dataDir");
        }
        // It loads the classes that the settings name.
        ClassLoader callers = Thread.currentThread().getContextClassLoader();
        Thread.currentThread().setContextClassLoader(Server.class.getClassLoader());
        try {
            config.parseProperties(settings);
        } finally {
            Thread.currentThread().setContextClassLoader(callers);
        }
        cleaner = new DatadirCleanupManager(
                config.getDataDir(), config.getDataLogDir(), config.getSnapRetainCount(), config.getPurgeInterval());
    }

    /** Returns when it has stopped. */
    void run() throws IOException, AdminServer.AdminServerException {
        cleaner.start();
        try {
            if (config.isDistributed()) {
                inEnsemble.runFromConfig(config);
            } else {
                ServerConfig single = new ServerConfig();
                single.readFrom(config);
                alone.runFromConfig(single);
            }
        } finally {
            cleaner.shutdown();
        }
    }

    /** It may have to be called again, if the server was still starting. */
    void stop() {
        QuorumPeer member = peer;
        if (servesAlone) {
            alone.close();
        } else if (member != null && member.isAlive()) {
            inEnsemble.close();
        }
    }

    String address() {
        InetSocketAddress secure = config.getSecureClientPortAddress();
        InetSocketAddress address = secure == null ? config.getClientPortAddress() : secure;
        return address.getHostString() + ":" + address.getPort() + (secure == null ? "" : " with TLS");
    }

    Ensemble ensemble() {
        long self = Math.max(0, config.getServerId());
        QuorumPeer member = peer;
        if (member == null || !member.isAlive()) {
            return new Ensemble(
                    self, servesAlone ? self : -1, new TreeSet<>(Set.of(self)), servesAlone ? Set.of(self) : Set.of());
        }
        Set<Long> inSync = new HashSet<>();
        boolean serves = member.getZabState() == QuorumPeer.ZabState.BROADCAST
                && member.getPeerState() != QuorumPeer.ServerState.LOOKING;
        Leader leader = member.leader;
        if (serves) {
            inSync.add(self);
            Stream.ofNullable(leader)
                    .flatMap(own -> own.getForwardingFollowers().stream())
                    .filter(LearnerHandler::synced)
                    .forEach(follower ->
                            inSync.add((Long) follower.getLearnerHandlerInfo().get("sid")));
        }
        return new Ensemble(
                self,
                serves ? member.getCurrentVote().getId() : -1,
                new TreeSet<>(member.getVotingView().keySet()),
                inSync);
    }
}
