package io.corvid.registry.rules;

import io.corvid.api.audit.Act;
import io.corvid.registry.model.Change;
import java.util.List;

/**
 * What a request comes to in one state of the catalog.
 *
 * @param changes stored all or not at all
 * @param acts the changes as an auditor sees them
 */
public record Resolution<T>(T answer, List<Change> changes, List<Act> acts) {
    static <T> Resolution<T> unchanged(T answer) {
        return new Resolution<>(answer, List.of(), List.of());
    }
}
