package io.corvid.cli;

import io.corvid.boot.IoErrors;
import io.corvid.secrets.Envelope;
import io.corvid.secrets.MasterKeyFile;
import io.corvid.secrets.MasterKeys;
import io.corvid.secrets.Rotation;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;

/** Commands on the master key. They use its file, and so need no running node. */
@Command(
        name = "secret",
        description = "Make a master key, and encrypt secrets for the configuration. Needs no running node.")
final class SecretCommand extends Corvid.Group {
    @Option(
            names = "--key-file",
            paramLabel = "FILE",
            scope = ScopeType.INHERIT,
            description = "As in " + MasterKeyFile.SETTING + ". Default: secrets/master.key in the data directory.")
    private String configured = "";

    private interface KeyWork {
        void run(MasterKeyFile keyFile) throws IOException;
    }

    @Command(description = "Make the master key. An existing one is never replaced.")
    void init() {
        withKeyFile("No key was made", keyFile -> {
            keyFile.create();
            System.out.println(
                    "Wrote " + keyFile + ". Keep a copy apart from the configuration: without it no secret opens.");
        });
    }

    @Command(description = "Read a secret from standard input, and print its placeholder.")
    void encrypt(
            @Option(
                            names = "--for",
                            paramLabel = "FILE",
                            description =
                                    "Read a JSON object of this configuration's keys and their secrets, and print "
                                            + "one of placeholders. Those in the file are kept where they hold the "
                                            + "same, so that a tool can write it again unchanged.")
                    @Nullable
                    Path configuration) {
        withKeyFile("Nothing was encrypted", keyFile -> {
            MasterKeys keys = keyFile.read();
            System.out.println(
                    configuration == null
                            ? "${encrypted:" + Envelope.seal(SecretInput.read("secret"), keys) + "}"
                            : SecretBatch.encrypt(Input.read(Input.STANDARD), settingsIn(configuration), keys));
        });
    }

    private static Properties settingsIn(Path file) throws IOException {
        Properties settings = new Properties();
        if (!Files.notExists(file)) {
            settings.load(new StringReader(Files.readString(file)));
        }
        return settings;
    }

    @Command(
            description =
                    "Add a new master key, and encrypt the secrets in these files with it. The old keys still decrypt.")
    void rotate(
            @Parameters(
                            paramLabel = "FILE",
                            arity = "0..*",
                            description = "Files with placeholders. Default: config/corvid.properties.")
                    @Nullable
                    List<Path> named,
            @Option(
                            names = "--retire",
                            description =
                                    "Add no key: move what is left to the newest, and take the others out of use.")
                    boolean retire) {
        boolean running = target().node().isRunning();
        if (retire && running) {
            throw new Failure("The running node may still need the old keys. Stop it first.");
        }
        Set<Path> files = new LinkedHashSet<>(
                named == null || named.isEmpty() ? List.of(Target.INSTALLATION.defaultConfigFile()) : named);
        // A running node would write its own copy back.
        if (!running && Files.exists(target().data().stateFile())) {
            files.add(target().data().stateFile());
        }
        withKeyFile("The rotation stopped, and every secret opens as before", keyFile -> {
            Rotation rotation = new Rotation(keyFile);
            Rotation.Progress progress =
                    (file, secrets) -> System.out.println("Secrets encrypted anew in " + file + ": " + secrets);
            if (retire) {
                Path copy = rotation.retire(files, progress);
                System.out.println("Only the newest key is in use. Destroy " + copy + " once the node has started.");
            } else {
                rotation.rotate(files, progress);
                System.out.println(
                        "The new key is in " + keyFile + ". The old ones stay until 'corvid secret rotate --retire'.");
            }
        });
    }

    private void withKeyFile(String consequence, KeyWork work) {
        try {
            work.run(MasterKeyFile.of(configured, target().data().root()));
        } catch (IOException e) {
            throw new Failure(consequence + ": " + IoErrors.describe(e) + ".", e);
        }
    }
}
