package io.corvid.itests.architecture;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.itests.support.Archive;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The bundles' dependencies point one way, and are those in the picture of docs/architecture.md. */
class DependenciesIT {
    private static final Set<Edge> IMPORTS = Modules.imports();
    private static final Set<Edge> ALL = Stream.of(IMPORTS, Modules.inPoms(), Modules.copies())
            .flatMap(Set::stream)
            .collect(toSet());

    private final Picture picture =
            new Picture(Archive.shared().blocks("architecture", "mermaid").get(0));

    @Test
    void thereIsNoCycle() {
        Set<Edge> left = new HashSet<>(ALL);
        int before;
        do {
            before = left.size();
            Set<String> needing = left.stream().map(Edge::from).collect(toSet());
            Set<String> needed = left.stream().map(Edge::to).collect(toSet());
            left.removeIf(edge -> !needing.contains(edge.to()) || !needed.contains(edge.from()));
        } while (left.size() < before);

        assertThat(left).as("Dependencies that go round in a circle").isEmpty();
    }

    @Test
    void thePictureHasEveryBundleAndEveryDependency() {
        assertThat(picture.names).containsExactlyInAnyOrderElementsOf(Modules.ALL);
        assertThat(ALL.stream().filter(edge -> arrowsOf(edge).findAny().isEmpty()))
                .as("Dependencies that the picture lacks")
                .isEmpty();
        assertThat(IMPORTS.stream().filter(edge -> arrowsOf(edge).noneMatch(Picture.Arrow::solid)))
                .as("Imports that the picture has no solid arrow for")
                .isEmpty();
    }

    @Test
    void everyArrowIsADependency() {
        assertThat(picture.arrows)
                .allSatisfy(arrow -> assertThat(picture.edgesOf(arrow))
                        .as(arrow.toString())
                        .anyMatch((arrow.solid() ? IMPORTS : ALL)::contains));
    }

    private Stream<Picture.Arrow> arrowsOf(Edge edge) {
        return picture.arrows.stream().filter(arrow -> picture.edgesOf(arrow).contains(edge));
    }
}
