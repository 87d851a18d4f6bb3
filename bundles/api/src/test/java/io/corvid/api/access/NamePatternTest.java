package io.corvid.api.access;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class NamePatternTest {
    @Property(seed = "1", tries = 5000)
    void itMatchesAsTheRegularExpressionWould(
            @ForAll @Chars({'a', 'b', '*'}) @StringLength(max = 6) String pattern,
            @ForAll @Chars({'a', 'b'}) @StringLength(max = 7) String name) {
        assertThat(NamePattern.of(pattern).matches(name)).isEqualTo(name.matches(pattern.replace("*", ".*")));
    }

    @Test
    void onlyTheStarIsSpecial() {
        assertThat(NamePattern.of("a.?[b]*").matches("a.?[b]c")).isTrue();
        assertThat(NamePattern.of("a.*").matches("ab")).isFalse();
    }
}
