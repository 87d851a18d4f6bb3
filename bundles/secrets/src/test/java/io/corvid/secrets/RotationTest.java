package io.corvid.secrets;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RotationTest {
    private static final Rotation.Progress SILENT = (file, secrets) -> {};

    @TempDir
    private Path directory;

    private MasterKeyFile keyFile;

    @BeforeEach
    void makeKey() throws IOException {
        keyFile = MasterKeyFile.of("", directory);
        keyFile.create();
    }

    private Path file(String name, Charset charset) throws IOException {
        return Files.writeString(
                directory.resolve(name),
                "\uFEFF# Пароль \r\na=${encrypted\\:" + Envelope.seal(name, keyFile.read()) + "}\r\n",
                charset);
    }

    private String secretIn(Path file, Charset charset) throws IOException {
        return Envelope.open(
                Envelope.FORM
                        .matcher(Files.readString(file, charset))
                        .results()
                        .findFirst()
                        .orElseThrow()
                        .group(),
                keyFile.read());
    }

    @Test
    void anInterruptedRotationLosesNothingAndCanBeFinished() throws IOException {
        List<Path> files = List.of(file("first", UTF_8), file("second", UTF_8));
        Rotation rotation = new Rotation(keyFile);

        assertThatThrownBy(() -> rotation.rotate(files, (file, secrets) -> {
                    throw new IOException("power cut");
                }))
                .hasMessage("power cut");
        assertThat(List.of(secretIn(files.get(0), UTF_8), secretIn(files.get(1), UTF_8)))
                .containsExactly("first", "second");

        Path retired = rotation.retire(files, SILENT);
        assertThat(List.of(secretIn(files.get(0), UTF_8), secretIn(files.get(1), UTF_8)))
                .containsExactly("first", "second");
        assertThat(Files.readAllLines(keyFile.path())).hasSize(2);
        assertThat(Files.readAllLines(retired)).hasSize(3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void onlyTheEnvelopeChanges(Charset charset) throws IOException {
        Path file =
                Files.setPosixFilePermissions(file("secret", charset), PosixFilePermissions.fromString("r--r-----"));
        Path link = Files.createSymbolicLink(directory.resolve("link"), file);
        String before = Files.readString(file, charset);

        new Rotation(keyFile).rotate(List.of(link), SILENT);

        String after = Files.readString(file, charset);
        assertThat(after).contains(keyFile.read().current().id()).isNotEqualTo(before);
        assertThat(Envelope.FORM.matcher(after).replaceAll(""))
                .isEqualTo(Envelope.FORM.matcher(before).replaceAll(""));
        assertThat(secretIn(link, charset)).isEqualTo("secret");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("r--r-----");
    }

    @Test
    void oneSecretThatDoesNotOpenChangesNothing() throws IOException {
        Path good = file("good", UTF_8);
        Path foreign = Files.writeString(directory.resolve("foreign"), Envelope.seal("x", MasterKeys.generate()));
        List<String> before = List.of(Files.readString(good), Files.readString(keyFile.path()));

        assertThatThrownBy(() -> new Rotation(keyFile).rotate(List.of(good, foreign), SILENT))
                .hasMessageContaining("secret number 1 in " + foreign);
        assertThat(List.of(Files.readString(good), Files.readString(keyFile.path())))
                .isEqualTo(before);
    }

    @Test
    void aKeyIsNeverReplacedAndNeverReadFromAnOpenFile() throws IOException {
        assertThatThrownBy(keyFile::create).hasMessageContaining("exists");

        Files.setPosixFilePermissions(keyFile.path(), PosixFilePermissions.fromString("rw-r-----"));
        assertThatThrownBy(keyFile::read).hasMessageContaining("chmod 600");
    }
}
