package io.corvid.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NewClusterTest {
    @Property(seed = "1", tries = 300)
    void idsAreKafkasUuidsAndNeverLookLikeOptions(@ForAll long seed) {
        Map<String, String> settings =
                new NewCluster(new Random(seed)).settings(List.of("2@[::1]:9093", " 1@kafka1:9093"));

        String id = "\\w[\\w-]{21}";
        assertThat(settings.get("corvid.cluster.id")).matches(id);
        assertThat(settings.get("corvid.cluster.initial.controllers"))
                .matches("1@kafka1:9093:" + id + ",2@\\[::1]:9093:" + id);
        assertThat(settings.get("controller.quorum.bootstrap.servers")).isEqualTo("kafka1:9093,[::1]:9093");
    }

    @ParameterizedTest
    @ValueSource(strings = {"kafka1:9093", "1@kafka1", "1@kafka1:70000", "1@a\"b:1", "1@a:1,1@b:1", "1@a:1,2@a:1"})
    void mistakesAreRefused(String controllers) {
        assertThatThrownBy(() -> new NewCluster(new Random()).settings(List.of(controllers.split(","))))
                .isInstanceOf(Failure.class);
    }
}
