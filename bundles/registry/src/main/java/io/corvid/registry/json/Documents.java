package io.corvid.registry.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import io.corvid.registry.format.InvalidSchemaException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.everit.json.schema.loader.SpecificationVersion;
import org.jspecify.annotations.Nullable;

/** A schema and those that it was registered with. A {@code $ref} resolves among these or not at all. */
final class Documents {
    private static final int MAX_IDS = 10_000;
    private static final int MAX_URI_LENGTH = 1000;
    private static final Pattern OTHER_DRAFT = Pattern.compile("json-schema\\.org/(draft/|draft-0[0-38-9]|v\\d)");
    private static final Set<String> DATA_KEYWORDS = Set.of("enum", "const", "default", "examples");
    private static final Set<String> NAMING_KEYWORDS = Set.of("properties", "definitions", "$defs");

    private final Site root;
    private final Map<String, Site> byUri = new HashMap<>();
    private final IdentityHashMap<JsonNode, String> bases = new IdentityHashMap<>();

    Documents(JsonNode json) throws InvalidSchemaException {
        root = new Site("", json, draftOf("", json, SpecificationVersion.DRAFT_7));
        byUri.put("", root);
        index(root, "");
    }

    Site root() {
        return root;
    }

    void add(String name, JsonNode json) throws InvalidSchemaException {
        Site document = new Site(name, json, draftOf(name, json, root.draft()));
        String uri = name.endsWith("#") ? name.substring(0, name.length() - 1) : name;
        byUri.putIfAbsent(uri, document);
        byUri.putIfAbsent(absolute(bases.getOrDefault(root.json(), ""), uri), document);
        index(document, uri);
    }

    /** What the {@code $ref} of this schema names. */
    Site targetOf(Site referrer) throws InvalidSchemaException {
        String reference = referrer.json().path("$ref").asText();
        int hash = reference.indexOf('#');
        String uri = hash < 0 ? reference : reference.substring(0, hash);
        String fragment = hash < 0 ? "" : reference.substring(hash + 1);
        List<Site> scopes = scopesOf(referrer);
        if (!uri.isEmpty()) {
            String base = bases.getOrDefault(scopes.get(0).json(), "");
            Site document = byUri.getOrDefault(absolute(base, uri), byUri.get(uri));
            if (document == null) {
                throw referrer.invalid("refers to \"" + Site.shortened(reference) + "\", and nothing is ever fetched."
                        + " Register that schema, and list it in \"references\" with the name \""
                        + Site.shortened(uri) + "\".");
            }
            scopes = List.of(document);
        }
        for (Site scope : scopes) {
            Site target = within(scope, fragment);
            if (target != null && target.exists()) {
                return target;
            }
        }
        throw referrer.invalid(
                "refers to \"" + Site.shortened(reference) + "\", which does not exist. Define it, or mend the $ref.");
    }

    /** Innermost first. Generators put an id on every subschema and still point from the root, as everit allows. */
    private List<Site> scopesOf(Site referrer) {
        List<Site> scopes = new ArrayList<>();
        for (Site site = referrer; site != null; site = site.parent()) {
            if (site.parent() == null || bases.containsKey(site.json())) {
                scopes.add(site);
            }
        }
        return scopes;
    }

    private @Nullable Site within(Site scope, String fragment) {
        // Not the decoding of forms: a plus sign stays, and so does a percent sign that starts no escape.
        String decoded = URLDecoder.decode(
                fragment.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
        if (!decoded.isEmpty() && !decoded.startsWith("/")) {
            return byUri.get(bases.getOrDefault(scope.json(), "") + "#" + fragment);
        }
        Site site = scope;
        for (JsonPointer rest = JsonPointer.compile(decoded); !rest.matches() && site.exists(); rest = rest.tail()) {
            site = site.json().isArray() ? site.at(rest.getMatchingIndex()) : site.at(rest.getMatchingProperty());
        }
        return site;
    }

    private void index(Site site, String outerBase) throws InvalidSchemaException {
        JsonNode json = site.json();
        String base = json.isObject() ? identify(site, outerBase) : outerBase;
        for (int i = 0; json.isArray() && i < json.size(); i++) {
            index(site.at(i), base);
        }
        for (Map.Entry<String, JsonNode> member : json.properties()) {
            if (!DATA_KEYWORDS.contains(member.getKey()) || NAMING_KEYWORDS.contains(site.name())) {
                index(site.at(member.getKey()), base);
            }
        }
    }

    /** Records the id of a schema, if it has one, and returns the base URI of what it holds. */
    private String identify(Site site, String outerBase) throws InvalidSchemaException {
        JsonNode id = site.json().path(site.draft().idKeyword());
        String uri = id.isTextual() ? id.textValue() : "";
        int hash = uri.indexOf('#');
        String path = hash < 0 ? uri : uri.substring(0, hash);
        String base = path.isEmpty() ? outerBase : absolute(outerBase, path);
        if (base.length() > MAX_URI_LENGTH || byUri.size() > MAX_IDS) {
            throw site.invalid("is past the limit of " + MAX_IDS + " ids of " + MAX_URI_LENGTH
                    + " characters each. Use fewer or shorter ones.");
        }
        if (!path.isEmpty() || site.parent() == null) {
            bases.put(site.json(), base);
            byUri.putIfAbsent(base, site);
        }
        if (hash >= 0 && !uri.startsWith("#/", hash)) {
            byUri.putIfAbsent(base + uri.substring(hash), site);
        }
        return base;
    }

    private static String absolute(String base, String reference) {
        try {
            return new URI(base).resolve(new URI(reference)).toString();
        } catch (URISyntaxException e) {
            return reference; // A reference's name can be any text, and then matches only itself.
        }
    }

    private static SpecificationVersion draftOf(String name, JsonNode json, SpecificationVersion usual)
            throws InvalidSchemaException {
        String declared = json.path("$schema").asText().strip();
        if (OTHER_DRAFT.matcher(declared).find()) {
            throw new InvalidSchemaException(name + "#/$schema is \"" + Site.shortened(declared)
                    + "\", but only drafts 4, 6 and 7 are supported. Write the schema in draft 7, and set \"$schema\""
                    + " to \"http://json-schema.org/draft-07/schema#\".");
        }
        return SpecificationVersion.lookupByMetaSchemaUrl(declared).orElse(usual);
    }
}
