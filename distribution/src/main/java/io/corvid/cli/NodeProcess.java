package io.corvid.cli;

import io.corvid.boot.BundleJar;
import io.corvid.boot.DataDirectory;
import io.corvid.boot.Feature;
import io.corvid.boot.Installation;
import io.corvid.boot.IoErrors;
import io.corvid.boot.Launch;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.felix.framework.Felix;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.launch.Framework;
import org.osgi.framework.startlevel.BundleStartLevel;
import org.osgi.framework.startlevel.FrameworkStartLevel;

/** Locks the data directory, starts Felix with the core bundles, and waits. The platform bundle does the rest. */
final class NodeProcess {
    /** The core starts first and stops last. */
    private static final int CORE_LEVEL = 1;

    private static final int FEATURE_LEVEL = 2;

    private final Installation installation;
    private final DataDirectory data;
    private final Framework framework;
    private final CompletableFuture<String> failure = new CompletableFuture<>();

    NodeProcess(Installation installation, DataDirectory data) {
        this.installation = installation;
        this.data = data;
        framework = new Felix(FrameworkSettings.of(data));
    }

    /** Returns when the node has stopped. */
    void run(Launch launch) {
        try {
            lockUntilExit();
            FrameworkSettings.systemProperties(installation, data).forEach(System.getProperties()::putIfAbsent);
            Runtime.getRuntime().addShutdownHook(new Thread(this::stopAndWait, "corvid-shutdown"));
            startCore(launch);
            framework.waitForStop(0);
        } catch (IOException e) {
            throw new Failure("The installation in " + installation.home() + " is damaged: " + IoErrors.describe(e), e);
        } catch (BundleException e) {
            throw new Failure(failure.getNow("The platform cannot start: " + e.getMessage()), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        if (failure.isDone()) {
            throw new Failure(failure.join());
        }
    }

    void abort(String message) {
        failure.complete(message);
        new Thread(this::stopAndWait, "corvid-abort").start();
    }

    private void lockUntilExit() {
        try {
            Files.createDirectories(data.root());
            FileChannel file = FileChannel.open(data.lockFile(), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (file.tryLock() == null) {
                throw new Failure("The data directory " + data.root()
                        + " is locked by a running node. Stop that node, or give this one its own with --data.");
            }
            // Keeps the channel, and so the lock, from being collected.
            Runtime.getRuntime().addShutdownHook(new Thread(file::isOpen));
        } catch (IOException e) {
            throw new Failure(
                    "Cannot use the data directory " + data.root() + ": " + IoErrors.describe(e)
                            + ". Name a writable one with --data.",
                    e);
        }
    }

    private void startCore(Launch launch) throws IOException, BundleException {
        Feature core = installation.features().get(Feature.CORE);
        if (core == null) {
            throw new NoSuchFileException("features/core.bndrun");
        }
        framework.init();
        BundleContext context = framework.getBundleContext();
        context.registerService(Launch.class, launch, null);
        framework.adapt(FrameworkStartLevel.class).setInitialBundleStartLevel(FEATURE_LEVEL);
        Map<String, BundleJar> jars = installation.bundles();
        for (String name : core.bundles()) {
            BundleJar jar = jars.get(name);
            if (jar == null) {
                throw new NoSuchFileException("the bundle " + name);
            }
            try (InputStream content = Files.newInputStream(jar.file())) {
                Bundle bundle = context.installBundle(name, content);
                bundle.adapt(BundleStartLevel.class).setStartLevel(CORE_LEVEL);
                bundle.start();
            }
        }
        framework.start();
        if (launch.onlyCheck()) {
            return; // It may have ended already.
        }
        for (Bundle bundle : context.getBundles()) {
            if (core.bundles().contains(bundle.getSymbolicName())) {
                bundle.start(); // Does nothing, or throws what Felix kept to itself above.
            }
        }
        // Declarative Services keeps failures to itself too, and the process would wait for ever.
        if (!failure.isDone() && !new NodeClient(data).isRunning()) {
            throw new BundleException("one of its components did not activate. Unpack the archive again");
        }
    }

    private void stopAndWait() {
        try {
            framework.stop();
            framework.waitForStop(0);
        } catch (BundleException e) {
            System.err.println("corvid: the node did not stop in order: " + e.getMessage());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
