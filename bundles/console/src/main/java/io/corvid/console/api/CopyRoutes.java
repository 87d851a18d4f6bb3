package io.corvid.console.api;

import io.corvid.api.access.Operation;
import io.corvid.api.audit.Act;
import io.corvid.console.access.Right;
import io.corvid.console.cluster.Commands;
import io.corvid.console.web.Problem;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** The mirror and the archives that this node runs. Their status names any topic, so the role must be for all. */
record CopyRoutes(Commands commands) {
    void addTo(Router router) {
        router.cluster("GET mirrors", Right.VIEW, call -> status(call, "mirror"));
        router.cluster("GET archives", Right.VIEW, call -> status(call, "archive"));
        for (String verb : List.of("pause", "resume", "restart")) {
            router.cluster(
                    "POST mirror/" + verb, Right.CONTROL, call -> steer(call, "mirror", verb, flowOf(call.name())));
            router.cluster(
                    "POST archive/" + verb,
                    Right.CONTROL,
                    call -> steer(call, "archive", verb, List.of("name=" + call.name())));
        }
    }

    private Object status(Call call, String command) throws IOException {
        call.caller().requireOnCluster(Operation.DESCRIBE);
        return commands.report(call.caller(), command, "status");
    }

    private static List<String> flowOf(String name) {
        String[] ends = name.split("->", 2);
        if (ends.length < 2) {
            throw Problem.malformed("A flow's name is like primary->standby.");
        }
        return List.of("from=" + ends[0], "to=" + ends[1]);
    }

    private Object steer(Call call, String command, String verb, List<String> options) throws IOException {
        call.caller().requireOnCluster(Act.of(command + "." + verb, call.name()), Operation.ALTER);
        return commands.perform(
                call.caller(),
                command,
                Stream.concat(Stream.of(verb), options.stream()).toList());
    }
}
