package io.corvid.itests;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.itests.support.Archive;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Program;
import io.corvid.itests.support.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** {@code ./corvid}, in a copy of the project whose archive is built. */
class RootScriptIT {
    @Test
    @Tag("slow")
    void itRenewsItsInstallationButKeepsEditsAndNeverDisturbsARunningNode() throws IOException {
        Path root = Project.scratch("clone");
        Path script =
                Files.copy(Project.ROOT.resolve("corvid"), root.resolve("corvid"), StandardCopyOption.COPY_ATTRIBUTES);
        Program.run(
                        "bash",
                        "-ec",
                        "cd \"$0\"; mkdir -p cnf bundles features distribution/target; touch pom.xml bnd.bnd",
                        root)
                .assertSucceeded();
        Path archive =
                Files.copy(Archive.FILE, root.resolve("distribution/target").resolve(Archive.FILE.getFileName()));
        Program.run(script, "status").assertFailedWith("No node is running");
        Path config = root.resolve("run/corvid/config/corvid.properties");
        Files.writeString(config, "corvid.features=\ncorvid.http.listener=http://127.0.0.1:0\n");
        Path stale = Files.createFile(root.resolve("run/corvid/templates/stale"));
        Program.run("touch", archive).assertSucceeded();

        Program node = Program.start(Map.of(), script, "start");
        try {
            Poll.eventually().until(() -> node.output().contains("Corvid is ready"));
            assertThat(stale).doesNotExist();
            assertThat(config).content().startsWith("corvid.features=\n");

            Files.createFile(stale);
            Program.run("touch", archive).assertSucceeded();
            Program.run(script, "start").assertFailedWith("locked by a running node");
            assertThat(stale).exists();
            assertThat(node.terminate().out()).contains("Corvid is stopping");
        } finally {
            node.kill();
        }
    }
}
