package io.corvid.cli;

import picocli.CommandLine.Option;

/** The option of commands that list or report. */
final class Format {
    @Option(names = "--json", description = "Print JSON.")
    boolean json;
}
