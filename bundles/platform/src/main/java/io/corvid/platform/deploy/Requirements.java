package io.corvid.platform.deploy;

import static java.util.stream.Collectors.joining;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.osgi.framework.Bundle;
import org.osgi.framework.wiring.BundleRequirement;
import org.osgi.framework.wiring.BundleRevision;
import org.osgi.framework.wiring.FrameworkWiring;

/** Finds, before anything is stopped, what a bundle would lack, and puts it in a user's words. */
final class Requirements {
    private static final Pattern PACKAGE = Pattern.compile("\\(osgi\\.wiring\\.package=([^)]+)\\)");
    private static final Pattern BOUND = Pattern.compile("(\\(!)?\\(version([<>])=([^)]+)\\)");

    private final FrameworkWiring wiring;

    Requirements(FrameworkWiring wiring) {
        this.wiring = wiring;
    }

    /** What the bundle needs and would not get once the leaving bundles are gone, if anything. */
    Optional<String> unmet(Bundle bundle, Set<Bundle> leaving) {
        String missing = bundle.adapt(BundleRevision.class).getDeclaredRequirements(null).stream()
                .filter(Requirements::isMandatory)
                .filter(requirement -> wiring.findProviders(requirement).stream()
                        .allMatch(provider ->
                                leaving.contains(provider.getRevision().getBundle())))
                .map(requirement -> describe(
                        requirement.getNamespace(), requirement.getDirectives().getOrDefault("filter", "")))
                .collect(joining(", "));
        return missing.isEmpty()
                ? Optional.empty()
                : Optional.of("it needs " + missing
                        + ", which no bundle provides. Embed or install what it needs, or build it for this release");
    }

    private static boolean isMandatory(BundleRequirement requirement) {
        Map<String, String> directives = requirement.getDirectives();
        return directives.getOrDefault("resolution", "mandatory").equals("mandatory")
                && directives.getOrDefault("effective", "resolve").equals("resolve");
    }

    static String describe(String namespace, String filter) {
        Matcher name = PACKAGE.matcher(filter);
        if (!name.find()) {
            return (namespace.equals("osgi.ee") ? "another Java version" : namespace) + " " + filter;
        }
        String floor = "[0.0.0";
        String ceiling = "";
        for (MatchResult bound : BOUND.matcher(filter).results().toList()) {
            boolean exclusive = bound.group(1) != null;
            if (bound.group(2).equals(">") != exclusive) {
                floor = (exclusive ? "(" : "[") + bound.group(3);
            } else {
                ceiling = bound.group(3) + (exclusive ? ")" : "]");
            }
        }
        String range = ceiling.isEmpty() ? floor.substring(1) + " or later" : floor + "," + ceiling;
        return "package " + name.group(1) + " in version " + range;
    }
}
