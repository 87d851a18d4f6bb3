package io.corvid.boot;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;

/** Words for I/O failures, whose own message is often no more than a path. */
public final class IoErrors {
    private IoErrors() {}

    public static String describe(IOException failure) {
        if (failure instanceof NoSuchFileException missing) {
            return missing.getFile() + " does not exist";
        }
        if (failure instanceof AccessDeniedException denied) {
            return "user " + System.getProperty("user.name") + " has no permission for " + denied.getFile();
        }
        if (failure instanceof FileAlreadyExistsException taken) {
            return taken.getFile() + " exists and is not a directory";
        }
        return requireNonNullElse(failure.getMessage(), failure.toString());
    }
}
