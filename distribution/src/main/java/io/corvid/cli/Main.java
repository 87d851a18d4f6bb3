package io.corvid.cli;

import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point. It reports a failure as one message, never as a stack trace. */
public final class Main {
    private static final int FAILED = 1;
    private static final int BAD_USAGE = 2;

    private Main() {}

    public static void main(String[] arguments) {
        CommandLine commands = configure(Corvid.syntaxFor(arguments.length == 0 ? "" : arguments[0]));
        boolean builtIn = commandName(arguments)
                .map(commands.getSubcommands()::containsKey)
                .orElse(true);
        System.exit((builtIn ? commands : configure(new CommandLine(new PluginCommand()))).execute(arguments));
    }

    private static Optional<String> commandName(String[] arguments) {
        for (int i = 0; i < arguments.length; i++) {
            boolean isDataValue = i > 0 && arguments[i - 1].equals("--data");
            if (!arguments[i].startsWith("-") && !isDataValue) {
                return Optional.of(arguments[i]);
            }
        }
        return Optional.empty();
    }

    private static CommandLine configure(CommandLine commands) {
        return commands.setExpandAtFiles(false)
                .setParameterExceptionHandler((mistake, arguments) -> reportUsage(mistake))
                .setExecutionExceptionHandler((failure, command, parsed) -> report(failure));
    }

    private static int reportUsage(ParameterException mistake) {
        System.err.println("corvid: " + mistake.getMessage());
        UnmatchedArgumentException.printSuggestions(mistake, System.err);
        System.err.println("See '" + mistake.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
        return BAD_USAGE;
    }

    private static int report(Exception failure) {
        String message = failure instanceof Failure ? failure.getMessage() : failure.toString();
        System.err.println("corvid: " + message);
        return FAILED;
    }
}
