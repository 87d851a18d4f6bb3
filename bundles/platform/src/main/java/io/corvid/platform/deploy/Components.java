package io.corvid.platform.deploy;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceReference;
import org.osgi.service.component.runtime.ServiceComponentRuntime;
import org.osgi.service.component.runtime.dto.ComponentConfigurationDTO;

/** Asks Declarative Services whether a bundle's components run, since their failures do not fail its start. */
final class Components {
    private static final String CAUSE = "Caused by: ";
    private static final String PLAIN_MESSAGE = "org.osgi.service.component.ComponentException: ";

    private final BundleContext context;
    private final ServiceComponentRuntime runtime;

    Components(BundleContext context, ServiceComponentRuntime runtime) {
        this.context = context;
        this.runtime = runtime;
    }

    /** Activates the components that would wait for their first user, so that their failures show now. */
    void activateAll(Bundle bundle) {
        ServiceReference<?>[] services = bundle.getRegisteredServices();
        if (services != null) {
            for (ServiceReference<?> service : services) {
                if (context.getService(service) != null) {
                    context.ungetService(service);
                }
            }
        }
    }

    boolean usesAny(Bundle bundle, Set<String> pids) {
        return runtime.getComponentDescriptionDTOs(bundle).stream()
                .flatMap(description -> Stream.of(description.configurationPid))
                .anyMatch(pids::contains);
    }

    /** Why a component threw, if one did. */
    Optional<String> failure(Bundle bundle) {
        return configurations(bundle)
                .filter(component -> component.state == ComponentConfigurationDTO.FAILED_ACTIVATION)
                .map(component -> cause(component.failure))
                .findFirst();
    }

    /** Why none of the components runs, if none does. Some may well wait for an optional service. */
    Optional<String> idleness(Bundle bundle) {
        int running = ComponentConfigurationDTO.ACTIVE | ComponentConfigurationDTO.SATISFIED;
        if (bundle.getHeaders().get("Service-Component") == null
                || configurations(bundle).anyMatch(component -> (component.state & running) != 0)) {
            return Optional.empty();
        }
        Stream<String> services = configurations(bundle).flatMap(Components::missingServices);
        Stream<String> settings = runtime.getComponentDescriptionDTOs(bundle).stream()
                .filter(description -> description.configurationPolicy.equals("require"))
                .map(description -> "it has no settings. Give it its " + description.configurationPid[0]
                        + ".* keys first, in the file or with 'corvid config set'");
        return Optional.of(Stream.concat(services, settings)
                .findFirst()
                .orElse("Declarative Services can run none of its components. Check its OSGI-INF descriptions"));
    }

    private static Stream<String> missingServices(ComponentConfigurationDTO component) {
        return Stream.of(component.unsatisfiedReferences)
                .flatMap(missing ->
                        Stream.of(component.description.references).filter(known -> known.name.equals(missing.name)))
                .map(reference -> "it needs the service " + reference.interfaceName + ". Install its provider first");
    }

    private Stream<ComponentConfigurationDTO> configurations(Bundle bundle) {
        return runtime.getComponentDescriptionDTOs(bundle).stream()
                .flatMap(description -> runtime.getComponentConfigurationDTOs(description).stream());
    }

    /** A failure comes as a printed stack trace. Its author's own words are best, and else the root cause. */
    static String cause(String stackTrace) {
        List<String> causes = stackTrace
                .lines()
                .filter(line -> line.startsWith(CAUSE) || stackTrace.startsWith(line))
                .map(line -> line.startsWith(CAUSE) ? line.substring(CAUSE.length()) : line)
                .filter(line -> !line.isEmpty())
                .toList();
        return causes.stream()
                .filter(line -> line.startsWith(PLAIN_MESSAGE))
                .map(line -> line.substring(PLAIN_MESSAGE.length()))
                .findFirst()
                .orElseGet(() -> causes.isEmpty() ? stackTrace : causes.get(causes.size() - 1));
    }
}
