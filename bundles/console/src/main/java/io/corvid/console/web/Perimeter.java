package io.corvid.console.web;

import io.corvid.api.http.HttpRequest;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Keeps other sites out. A name that is not the node's may be one that an attacker has pointed at it, and a browser
 * lets no other origin send {@value #PROOF} unless it is invited to, which it never is.
 *
 * @param own the node's own names, in lower case
 * @param listed its further names, which may be a proxy's
 */
public record Perimeter(Set<String> own, Set<String> listed) {
    public static final String PROOF = "x-corvid-console";

    private static final Pattern AUTHORITY = Pattern.compile("([\\w.-]+|\\[[\\p{XDigit}:.]+])(?::\\d{1,5})?");

    /** Nobody can make these mean another machine. */
    private static final Pattern FIXED = Pattern.compile("localhost|\\d{1,3}(\\.\\d{1,3}){3}|\\[.*]");

    public void checkHost(HttpRequest request) {
        if (hostOf(request.header("host").orElse(""))
                .filter(FIXED.asMatchPredicate().or(own::contains).or(listed::contains))
                .isEmpty()) {
            throw new Problem(
                    421,
                    "The console does not answer under this name. If it is the node's, add it to "
                            + "corvid.console.hosts.");
        }
    }

    public void checkOrigin(HttpRequest request) {
        boolean foreign = request.header("origin")
                .map(origin -> origin.replaceFirst("^https?://", ""))
                .filter(origin ->
                        !origin.equalsIgnoreCase(request.header("host").orElse("")))
                // A proxy may have put the node's own address in the header Host.
                .filter(origin -> hostOf(origin).filter(listed::contains).isEmpty())
                .isPresent();
        boolean crossSite =
                !request.header("sec-fetch-site").orElse("same-origin").equals("same-origin");
        if (foreign || crossSite || request.header(PROOF).isEmpty()) {
            throw Problem.forbidden(
                    "Only the console's own pages may ask this. A program must send the header " + PROOF + ".");
        }
    }

    private static Optional<String> hostOf(String authority) {
        Matcher parts = AUTHORITY.matcher(authority);
        return parts.matches() ? Optional.of(parts.group(1).toLowerCase(Locale.ROOT)) : Optional.empty();
    }
}
