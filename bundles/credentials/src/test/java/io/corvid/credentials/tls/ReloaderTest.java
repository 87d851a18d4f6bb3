package io.corvid.credentials.tls;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReloaderTest {
    private static final long SECOND = 1_000_000_000;

    private final List<String> reloads = new ArrayList<>();
    private Path keys;
    private Path trust;
    private Reloader<String> reloader;

    @BeforeEach
    void load(@TempDir Path directory) throws IOException {
        keys = Files.writeString(directory.resolve("keys"), "k");
        trust = Files.writeString(directory.resolve("trust"), "t");
        reloader = new Reloader<>(
                List.of(keys, trust),
                Duration.ofSeconds(10),
                previous -> Files.readString(keys) + Files.readString(trust),
                (files, refusal) -> reloads.add(refusal == null ? "taken" : "refused"));
    }

    private void pollSeconds(int from, int to) {
        IntStream.range(from, to).forEach(second -> reloader.poll(second * SECOND));
    }

    @Test
    void filesThatAreReplacedSecondsApartReloadOnceAndTogether() throws IOException {
        Files.writeString(keys, "k2");
        pollSeconds(0, 8);
        Files.writeString(trust, "t2");
        pollSeconds(8, 17);
        assertThat(reloader.current()).isEqualTo("kt");

        pollSeconds(17, 100);
        assertThat(reloader.current()).isEqualTo("k2t2");
        assertThat(reloads).containsExactly("taken");
    }

    @Test
    void aBadReplacementIsToldOnceAndForgottenWhenItIsMended() throws IOException {
        Files.delete(keys);
        pollSeconds(0, 100);
        assertThat(reloader.current()).isEqualTo("kt");
        assertThat(reloader.trouble()).hasValueSatisfying(why -> assertThat(why).contains(keys.toString()));

        Files.writeString(keys, "k3");
        assertThat(reloader.reloadNow()).isEmpty();
        assertThat(reloader.current()).isEqualTo("k3t");
        assertThat(reloads).containsExactly("refused", "taken");
    }
}
