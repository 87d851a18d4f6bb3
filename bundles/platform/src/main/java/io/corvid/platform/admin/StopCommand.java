package io.corvid.platform.admin;

import io.corvid.api.command.Command;
import io.corvid.api.command.CommandException;
import io.corvid.api.command.Invocation;
import io.corvid.platform.NodeAudit;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** {@code corvid stop}. It only begins the stop; the command line waits for the process to end. */
@Component(property = Command.NAME + "=stop")
public final class StopCommand implements Command {
    private final Bundle framework;

    private final NodeAudit audit;

    @Activate
    public StopCommand(BundleContext context, @Reference NodeAudit audit) {
        this.audit = audit;
        framework = context.getBundle(0);
    }

    @Override
    public void run(Invocation user) throws CommandException {
        user.progress("Stopping");
        audit.stopAskedBy(user);
        try {
            framework.stop();
        } catch (BundleException e) {
            throw new CommandException("The node cannot stop: " + e.getMessage(), e);
        }
    }
}
