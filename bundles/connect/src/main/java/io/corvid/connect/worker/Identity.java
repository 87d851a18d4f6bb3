package io.corvid.connect.worker;

import io.corvid.api.cluster.ClusterAccess;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Says whose the connections are that an action opens, and the threads that it starts. No plugin may run in it. */
interface Identity {
    Identity OF_THE_FILE = Runnable::run;

    void run(Runnable action);

    /** On a listener with no login, this is all that tells the node from its connectors. */
    static Identity ofNode(ClusterAccess cluster) {
        return action -> {
            ClassLoader context = Thread.currentThread().getContextClassLoader();
            try {
                cluster.connect(settings -> {
                    Thread.currentThread().setContextClassLoader(context);
                    action.run();
                    return action;
                });
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };
    }
}
