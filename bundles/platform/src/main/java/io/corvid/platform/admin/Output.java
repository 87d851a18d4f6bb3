package io.corvid.platform.admin;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.corvid.api.command.Invocation;
import io.corvid.credentials.Tables;
import java.util.List;

/** Renders what commands report, as a table or as JSON. */
final class Output {
    private Output() {}

    static String json(Object value) {
        return Json.MAPPER.valueToTree(value).toString();
    }

    static void table(Invocation user, List<List<String>> rows) {
        Tables.lines(rows).forEach(user::print);
    }

    /** Jackson takes long to load, and a start does not need it. */
    private static final class Json {
        static final ObjectMapper MAPPER = new ObjectMapper();
    }
}
