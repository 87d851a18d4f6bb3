package io.corvid.platform.store;

import io.corvid.api.access.Authorizer;
import io.corvid.api.secret.SecretProvider;
import io.corvid.boot.BundleJar;
import io.corvid.platform.plan.Candidate;
import io.corvid.platform.plan.Candidate.Origin;
import java.io.IOException;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads what a jar declares, so that it is known before its bundle is installed. */
final class JarContents {

    private JarContents() {}

    static Candidate of(BundleJar jar, Origin origin) throws IOException {
        try (JarFile file = new JarFile(jar.file().toFile(), false)) {
            // bnd lists the services of a bundle's components here.
            String services = file.getManifest().getMainAttributes().getValue("Provide-Capability");
            return new Candidate(
                    jar,
                    origin,
                    DeclaredKeys.in(file),
                    provides(services, Authorizer.class),
                    provides(services, SecretProvider.class));
        }
    }

    private static boolean provides(@Nullable String services, Class<?> contract) {
        return services != null
                && Pattern.compile(Pattern.quote(contract.getName()) + "\\b")
                        .matcher(services)
                        .find();
    }
}
