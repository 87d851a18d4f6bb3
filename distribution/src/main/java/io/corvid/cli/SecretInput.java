package io.corvid.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.corvid.boot.IoErrors;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Scanner;

/** Reads a secret from standard input, so that it is in no process's arguments. */
final class SecretInput {
    private static final int LARGEST_KILOBYTES = 64;

    private SecretInput() {}

    /** At a terminal it asks twice, and shows nothing. */
    static String read(String what) {
        return read(what, true);
    }

    /** For a login, where a typing error does no harm. */
    static String readOnce(String what) {
        return read(what, false);
    }

    private static String read(String what, boolean twice) {
        String secret = Boolean.getBoolean("corvid.keyboard") ? typed(what, twice) : piped(System.in);
        if (secret.isEmpty()) {
            throw new Failure("The " + what + " is empty. Type it, or give it on standard input.");
        }
        return secret;
    }

    /** Java's own console is not there while the output is captured, as a placeholder's usually is. */
    private static String typed(String what, boolean twice) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> setTerminal("echo")));
        setTerminal("-echo");
        Scanner lines = new Scanner(System.in, UTF_8);
        String first = answer(lines, "The " + what + ": ");
        if (twice && !first.isEmpty() && !first.equals(answer(lines, "Again: "))) {
            throw new Failure("The two differ. Nothing was changed.");
        }
        return first;
    }

    private static String answer(Scanner lines, String prompt) {
        System.err.print(prompt);
        String line = lines.hasNextLine() ? lines.nextLine() : "";
        System.err.println();
        return line;
    }

    private static void setTerminal(String mode) {
        try {
            new ProcessBuilder("stty", mode).inheritIO().start().onExit().join();
        } catch (IOException e) {
            throw new Failure("What is typed cannot be hidden without stty. Give the secret through a pipe.", e);
        }
    }

    /** The one line end that echo or an editor adds, and a byte order mark, are not part of it. */
    static String piped(InputStream in) {
        try {
            byte[] bytes = in.readNBytes(LARGEST_KILOBYTES << 10);
            if (in.read() >= 0) {
                throw new Failure("A secret may have " + LARGEST_KILOBYTES
                        + " KB. Keep a larger one in a file that only its owner can read.");
            }
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString().replaceAll("^\uFEFF|\r?\n\\z", "");
        } catch (CharacterCodingException e) {
            throw new Failure("The input is not text in UTF-8. Convert it, or put binary data in base 64.", e);
        } catch (IOException e) {
            throw new Failure("Cannot read standard input: " + IoErrors.describe(e) + ".", e);
        }
    }
}
