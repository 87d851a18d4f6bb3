package io.corvid.authorizer.restricted;

import io.corvid.api.cluster.Documents;
import io.corvid.api.command.Command;
import io.corvid.api.command.CommandException;
import io.corvid.api.command.Invocation;
import java.io.IOException;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** {@code corvid access show}. */
@Component(property = Command.NAME + "=access show")
public final class ShowCommand implements Command {
    private final Documents documents;

    @Activate
    public ShowCommand(@Reference Documents documents) {
        this.documents = documents;
    }

    @Override
    public void run(Invocation user) throws CommandException {
        try {
            documents
                    .read(RestrictedAuthorizer.DOCUMENT)
                    .orElseThrow(
                            () -> new CommandException("The cluster has no policy. See 'corvid access apply --help'."))
                    .lines()
                    .forEach(user::print);
        } catch (IOException e) {
            throw new CommandException("The stored policy cannot be read: " + e.getMessage() + ". Apply one again.", e);
        }
    }
}
