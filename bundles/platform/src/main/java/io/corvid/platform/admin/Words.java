package io.corvid.platform.admin;

import io.corvid.api.command.CommandException;
import java.util.List;

/** The arguments of a built-in command, whose syntax the command line has already checked. */
record Words(List<String> words) {
    String verb() throws CommandException {
        return at(0);
    }

    String operand() throws CommandException {
        return at(1);
    }

    CommandException unknown() {
        return new CommandException("This node does not understand \"" + String.join(" ", words)
                + "\". Use the corvid command that started it.");
    }

    private String at(int index) throws CommandException {
        if (index >= words.size()) {
            throw unknown();
        }
        return words.get(index);
    }
}
