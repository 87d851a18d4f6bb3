package io.corvid.console;

import io.corvid.api.cluster.Membership;
import io.corvid.console.access.Door;
import io.corvid.users.accounts.Accounts;
import java.io.IOException;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Prints the link for making one, if the node is alone in its cluster and that has no user. */
@Component(immediate = true)
public final class FirstAdministrator {
    private static final Logger LOG = LoggerFactory.getLogger(FirstAdministrator.class);

    /** It does not wait, since reading the users needs the broker that is starting it. */
    @Activate
    public FirstAdministrator(@Reference Door door, @Reference Accounts accounts, @Reference Membership members) {
        if (door.ways().password() && members.nodes().size() == 1) {
            Thread thread = new Thread(null, () -> invite(door, accounts), "corvid-console-invitation", 0, false);
            thread.setDaemon(true);
            thread.start();
        }
    }

    private static void invite(Door door, Accounts accounts) {
        try {
            if (accounts.all().isEmpty()) {
                door.invitation().offer();
            }
        } catch (IOException e) {
            LOG.warn("Whether the console has a user cannot be told: {}.", e.getMessage());
        }
    }
}
