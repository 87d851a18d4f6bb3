package io.corvid.itests;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.itests.support.Archive;
import io.corvid.itests.support.Program;
import io.corvid.itests.support.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The same sources give the same archive, whoever builds them and where. */
class ReproducibleIT {
    /** The copy gets its modes and its times as a fresh clone would. */
    private static final String COPY_AND_BUILD = """
            umask "$2"
            tar -cf - -C "$0" --exclude=target --exclude=./.git --exclude=./run --mode=a+rwX . |
              tar -xmf - -C "$1" --no-same-permissions
            cd "$1"
            mvn --batch-mode --quiet -Dmaven.test.skip=true package
            """;

    @Test
    @Tag("slow")
    @Timeout(value = 40, unit = TimeUnit.MINUTES)
    void anotherFolderUmaskTimeZoneAndLocaleChangeNoByte() throws IOException {
        Path usual = build("usual", "022", "UTC", "en", "US");
        Path unusual = build("an unusual one", "077", "Pacific/Kiritimati", "tr", "TR");

        assertThat(Files.mismatch(usual, unusual))
                .as("The first byte in which %s and %s differ", usual, unusual)
                .isEqualTo(-1);
    }

    /** The locale is given to Java directly, since the machine may not have it. */
    private static Path build(String name, String umask, String zone, String language, String country) {
        Path copy = Project.scratch(name);
        String options = "-XX:TieredStopAtLevel=1 -Duser.language=" + language + " -Duser.country=" + country;
        Program.start(
                        Map.of("TZ", zone, "MAVEN_OPTS", options),
                        "bash",
                        "-ec",
                        COPY_AND_BUILD,
                        Project.ROOT,
                        copy,
                        umask)
                .finish(Duration.ofMinutes(20))
                .assertSucceeded();
        return copy.resolve(Project.ROOT.relativize(Archive.FILE));
    }
}
