package io.corvid.registry.rules;

import io.corvid.registry.format.InvalidSchemaException;
import io.corvid.registry.format.SchemaFormat.Dependency;
import io.corvid.registry.model.Catalog;
import io.corvid.registry.model.Content;
import io.corvid.registry.model.Reference;
import io.corvid.registry.model.Version;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Gathers what one schema refers to: depth first, dependencies before dependants, and once for each name. */
final class Dependencies {
    static final int MOST = 1000;
    static final int DEEPEST = 32;
    static final int LONGEST = 2_000_000;

    private final Catalog catalog;
    private final String type;
    private final Set<String> names = new HashSet<>();
    private final List<Dependency> found = new ArrayList<>();
    private int length;

    private Dependencies(Catalog catalog, String type) {
        this.catalog = catalog;
        this.type = type;
    }

    static List<Dependency> of(Content content, String context, Catalog catalog) throws InvalidSchemaException {
        Dependencies dependencies = new Dependencies(catalog, content.type());
        dependencies.follow(content, context, 1);
        return dependencies.found;
    }

    private void follow(Content content, String context, int depth) throws InvalidSchemaException {
        for (Reference reference : content.references()) {
            if (!names.add(reference.name())) {
                continue;
            }
            Version target = catalog.at(reference.target(context)).orElseThrow(() -> missing(reference));
            if (!target.content().type().equals(type)) {
                throw new InvalidSchemaException("the reference \"" + reference.name() + "\" is to a schema of type "
                        + target.content().type() + ". Refer only to " + type + " schemas.");
            }
            length += target.content().text().length();
            if (depth > DEEPEST || names.size() > MOST || length > LONGEST) {
                throw new InvalidSchemaException(
                        "its references pass a limit at \"" + reference.name() + "\". They may be " + DEEPEST
                                + " deep, and together " + MOST + " schemas of " + LONGEST + " characters.");
            }
            follow(target.content(), target.context(), depth + 1);
            found.add(new Dependency(reference.name(), target.content().text()));
        }
    }

    static InvalidSchemaException missing(Reference reference) {
        return new InvalidSchemaException(
                "the reference \"" + reference.name() + "\" is to version " + reference.version() + " of the subject \""
                        + reference.subject() + "\", which does not exist or is deleted. Register that first.");
    }
}
