package io.corvid.registry.rules;

import io.corvid.registry.format.Difference;
import io.corvid.registry.model.Level;
import io.corvid.registry.model.Version;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a schema stands to a subject's earlier versions.
 *
 * @param findings the breaking ones, if any, are all against {@code failed}
 */
public record Comparison(
        Level level, List<Finding> findings, @Nullable Version failed) {
    /** A {@link Difference} from one version, as answers show it. */
    public record Finding(int version, String rule, String path, String description, String remedy, boolean breaking) {
        Finding(Version earlier, Difference difference) {
            this(
                    earlier.number(),
                    difference.rule(),
                    difference.path(),
                    difference.description(),
                    difference.remedy(),
                    difference.breaking());
        }
    }

    public boolean isCompatible() {
        return failed == null;
    }

    /** In the form that other registries' clients show. Empty if it is compatible. */
    public List<String> messages() {
        if (failed == null) {
            return List.of();
        }
        Stream<String> causes = findings.stream()
                .filter(Finding::breaking)
                .map(finding -> "{errorType:'%s', description:'%s', additionalInfo:'%s', remedy:'%s'}"
                        .formatted(finding.rule(), finding.description(), finding.path(), finding.remedy()));
        return Stream.concat(
                        causes,
                        Stream.of(
                                "{oldSchemaVersion: " + failed.number() + "}",
                                "{oldSchema: '" + failed.content().text() + "'}",
                                "{compatibility: '" + level + "'}"))
                .toList();
    }
}
