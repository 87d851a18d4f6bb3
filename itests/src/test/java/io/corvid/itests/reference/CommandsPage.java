package io.corvid.itests.reference;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.itests.support.Archive;
import java.net.URLClassLoader;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** The commands, from the model that also gives their {@code --help}. */
final class CommandsPage {
    private static final String JSON = "--json";

    private final Page page = new Page("Commands", "the commands' help").add("""
            What each command of `bin/corvid` says with `--help`. Options hold for the commands under their heading.
            [The command line](command-line.md) has what they share.""");

    static String of(Archive archive) throws Exception {
        try (URLClassLoader launcher = References.classesOf(archive.jars("boot"))) {
            CommandSpec root = new CommandLine(launcher.loadClass("io.corvid.cli.Corvid")).getCommandSpec();
            CommandsPage commands = new CommandsPage();
            commands.addArguments(root);
            commands.addChildren(root, "##");
            return commands.page.toString();
        }
    }

    private void addChildren(CommandSpec parent, String level) {
        parent.subcommands().values().stream()
                .map(CommandLine::getCommandSpec)
                .sorted(comparing(CommandSpec::name))
                .forEach(command -> {
                    page.add(level + " " + command.qualifiedName().replaceFirst("corvid ", ""))
                            .add(prose(command.usageMessage().description(), command.qualifiedName()));
                    if (command.subcommands().isEmpty()) {
                        page.add("    " + synopsis(command));
                    }
                    addArguments(command);
                    addChildren(command, level + "#");
                });
    }

    /** An operand whose label says all needs no row. */
    private void addArguments(CommandSpec command) {
        Stream<? extends ArgSpec> operands =
                command.positionalParameters().stream().filter(operand -> operand.description().length > 0);
        page.table(
                List.of("Argument", "Meaning"),
                Stream.concat(operands, options(command).filter(option -> !JSON.equals(option.longestName())))
                        .map(argument ->
                                List.of(Page.code(label(argument)), prose(argument.description(), label(argument))))
                        .toList());
    }

    private static String synopsis(CommandSpec command) {
        return Stream.of(
                        Stream.of(command.qualifiedName()),
                        command.positionalParameters().stream().map(CommandsPage::label),
                        options(command).map(option -> option.required() ? label(option) : "[" + label(option) + "]"))
                .flatMap(words -> words)
                .collect(joining(" "));
    }

    private static Stream<OptionSpec> options(CommandSpec command) {
        return command.options().stream()
                .filter(option -> !option.inherited() && !option.hidden())
                .filter(option -> command.parent() == null || !(option.usageHelp() || option.versionHelp()))
                .sorted(comparing((OptionSpec option) -> !option.required()).thenComparing(OptionSpec::longestName));
    }

    private static String label(ArgSpec argument) {
        String value = argument.paramLabel() + (argument.splitRegex().isEmpty() ? "" : ",...");
        value = argument.arity().min() == 0 ? "[" + value + "]" : value;
        if (argument instanceof OptionSpec option) {
            return String.join("|", option.names()) + (option.arity().max() == 0 ? "" : " " + value);
        }
        boolean repeats = ((PositionalParamSpec) argument).isMultiValue()
                && argument.splitRegex().isEmpty();
        return repeats ? value + "..." : value;
    }

    /** Help is plain text, in which options and variables are told by their first characters. */
    private static String prose(String[] lines, String owner) {
        assertThat(lines).as("The description of " + owner).isNotEmpty();
        return String.join(" ", lines)
                .replaceAll("(?<![\\w-])--[a-z-]+|\\$\\w+", "`$0`")
                .replace("*", "\\*");
    }
}
