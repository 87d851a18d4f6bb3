package io.corvid.console.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Objects;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import org.junit.jupiter.api.Test;

class SideBySideTest {
    @Property(seed = "8", tries = 300)
    void eachSideIsItsWholeText(
            @ForAll @Chars({'a', 'b', '\n'}) String old, @ForAll @Chars({'a', 'b', '\n'}) String next) {
        List<SideBySide.Row> rows = SideBySide.of(old, next);

        assertThat(rows.stream().map(SideBySide.Row::left).filter(Objects::nonNull))
                .containsExactlyElementsOf(old.lines().toList());
        assertThat(rows.stream().map(SideBySide.Row::right).filter(Objects::nonNull))
                .containsExactlyElementsOf(next.lines().toList());
    }

    @Test
    void aChangedLineIsBesideWhatItWas() {
        assertThat(SideBySide.of("a\nint\nz", "a\nlong\nz")).hasSize(3).contains(new SideBySide.Row("int", "long"));
    }
}
