package io.corvid.boot;

import static java.util.Objects.requireNonNullElse;

import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.zip.ZipException;
import org.osgi.framework.Constants;
import org.osgi.framework.Version;

/** A bundle's file, with the identity that its manifest declares. */
public record BundleJar(String name, Version version, Path file) {

    /** Reads the manifest, or says in the exception's message why the file is no bundle. */
    public static BundleJar read(Path file) throws IOException {
        Attributes headers = headers(file);
        String name = headers.getValue(Constants.BUNDLE_SYMBOLICNAME);
        if (name == null) {
            throw new IOException("the jar is not an OSGi bundle: its manifest has no Bundle-SymbolicName. "
                    + "Build it with bnd, or put a plain Kafka plugin in libs/");
        }
        if (headers.getValue(Constants.FRAGMENT_HOST) != null) {
            throw new IOException("the jar is a fragment, which cannot run by itself. Merge it into its host bundle");
        }
        String version = headers.getValue(Constants.BUNDLE_VERSION);
        try {
            return new BundleJar(name.split(";", 2)[0].strip(), Version.parseVersion(version), file);
        } catch (IllegalArgumentException e) {
            throw new IOException("its Bundle-Version \"" + version + "\" is not of the form 1.2.3", e);
        }
    }

    private static Attributes headers(Path file) throws IOException {
        try (JarFile jar = new JarFile(file.toFile(), false)) {
            return requireNonNullElse(jar.getManifest(), new Manifest()).getMainAttributes();
        } catch (ZipException | EOFException e) {
            throw new IOException("the file is truncated or is not a jar (" + e.getMessage() + "). Copy it again", e);
        }
    }

    public static BundleJar newer(BundleJar first, BundleJar second) {
        return first.version.compareTo(second.version) > 0 ? first : second;
    }
}
