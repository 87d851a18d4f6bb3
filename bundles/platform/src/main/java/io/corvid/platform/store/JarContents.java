package io.corvid.platform.store;

import io.corvid.api.access.Authorizer;
import io.corvid.boot.BundleJar;
import io.corvid.platform.plan.Candidate;
import io.corvid.platform.plan.Candidate.Origin;
import java.io.IOException;
import java.util.jar.JarFile;
import java.util.regex.Pattern;

/** Reads what a jar declares, so that it is known before its bundle is installed. */
final class JarContents {
    private static final Pattern AUTHORIZER = Pattern.compile(Pattern.quote(Authorizer.class.getName()) + "\\b");

    private JarContents() {}

    static Candidate of(BundleJar jar, Origin origin) throws IOException {
        try (JarFile file = new JarFile(jar.file().toFile(), false)) {
            // bnd lists the services of a bundle's components here.
            String services = file.getManifest().getMainAttributes().getValue("Provide-Capability");
            return new Candidate(
                    jar,
                    origin,
                    DeclaredKeys.in(file),
                    services != null && AUTHORIZER.matcher(services).find());
        }
    }
}
