package io.corvid.registry.rules;

import io.corvid.registry.model.Content;
import io.corvid.registry.model.Reference;

/**
 * A schema as a request gives it.
 *
 * @param id 0 unless one is asked for
 * @param version 0 unless one is asked for; {@link Reference#LATEST} asks for the next
 */
public record Draft(Content content, int id, int version, boolean normalize) {}
