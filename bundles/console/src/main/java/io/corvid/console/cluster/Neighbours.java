package io.corvid.console.cluster;

import io.corvid.api.command.Command;
import io.corvid.console.web.Problem;
import java.io.IOException;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;
import org.osgi.framework.BundleContext;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;

/** Finds the commands and the APIs of the features that the node has at this moment. It trusts Corvid's own alone. */
public record Neighbours(BundleContext context) {
    /** What is done with a service while it is held. */
    interface Use<S, T> {
        T with(S service) throws IOException;
    }

    public boolean hasBundle(String name) {
        return Stream.of(context.getBundles())
                .anyMatch(bundle -> ("io.corvid." + name).equals(bundle.getSymbolicName()));
    }

    public boolean hasCommand(String name) {
        return find(Command.class, Command.NAME, name).isPresent();
    }

    <S, T> T use(Class<S> type, String property, String value, Use<S, T> use) throws IOException {
        Problem absent = new Problem(
                501,
                "This node does not serve \"" + value
                        + "\" at present. See 'corvid feature list' and 'corvid status'.");
        ServiceReference<S> reference = find(type, property, value).orElseThrow(() -> absent);
        S service = context.getService(reference);
        if (service == null) {
            throw absent;
        }
        try {
            return use.with(service);
        } finally {
            context.ungetService(reference);
        }
    }

    private <S> Optional<ServiceReference<S>> find(Class<S> type, String property, String value) {
        try {
            return context.getServiceReferences(type, "(" + property + "=" + value + ")").stream()
                    .filter(reference -> Optional.ofNullable(reference.getBundle())
                            .filter(bundle -> bundle.getSymbolicName().startsWith("io.corvid."))
                            .isPresent())
                    .max(Comparator.naturalOrder());
        } catch (InvalidSyntaxException e) {
            throw new IllegalArgumentException(value, e);
        }
    }
}
