package io.corvid.registry.rest;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MediaTypesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            '' | application/vnd.schemaregistry.v1+json
            application/* | application/vnd.schemaregistry.v1+json
            text/html, image/gif, *; q=.2, */*; q=.2 | application/vnd.schemaregistry.v1+json
            Application/JSON; charset=utf-8 | application/json
            application/json;q=0.5, application/vnd.schemaregistry+json;q=0.9 | application/vnd.schemaregistry+json
            */*;q=0.1, application/json | application/json
            application/json;q=0 |
            text/plain |
            """)
    void choosesTheBestLiked(String accept, String chosen) {
        assertThat(MediaTypes.choose(accept)).isEqualTo(Optional.ofNullable(chosen));
    }
}
