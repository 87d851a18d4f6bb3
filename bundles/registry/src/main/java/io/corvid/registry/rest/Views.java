package io.corvid.registry.rest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.corvid.registry.format.ParsedSchema;
import io.corvid.registry.model.Content;
import io.corvid.registry.model.Json;
import io.corvid.registry.model.Mirrors;
import io.corvid.registry.model.Reference;
import io.corvid.registry.model.Version;
import io.corvid.registry.rules.Schemas;

/** How versions look in answers. */
final class Views {
    private final Schemas schemas;
    private final Mirrors mirrors;

    Views(Schemas schemas, Mirrors mirrors) {
        this.mirrors = mirrors;
        this.schemas = schemas;
    }

    ObjectNode version(Call call, Version version) {
        ObjectNode json = Json.object()
                .put("subject", version.subject().toString())
                .put("version", version.number())
                .put("id", version.id());
        return json.setAll(schema(call, version).put("ts", version.timestamp()).put("deleted", version.deleted()));
    }

    ObjectNode schema(Call call, Version version) {
        Content content = version.content().withText(text(call, version));
        // The reader of a mirrored record has not asked for a context, and would seek them in the default one.
        if (mirrors.owns(version.context())
                || call.parameter("referenceFormat")
                        .filter("qualified"::equalsIgnoreCase)
                        .isPresent()) {
            content = content.withReferences(content.references().stream()
                    .map(reference -> new Reference(
                            reference.name(),
                            reference.target(version.context()).subject().toString(),
                            reference.version()))
                    .toList());
        }
        return content.writeTo(Json.object().put("guid", version.guid().toString()));
    }

    String text(Call call, Version version) {
        boolean resolve =
                call.parameter("format").filter("resolved"::equalsIgnoreCase).isPresent()
                        && !version.content().references().isEmpty();
        ParsedSchema parsed = resolve ? schemas.parse(version).schema() : null;
        return parsed == null ? version.content().text() : parsed.resolved();
    }
}
