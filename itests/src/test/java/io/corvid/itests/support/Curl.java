package io.corvid.itests.support;

import java.util.List;
import java.util.Map;

/** curl, which trusts the tests' authority and uses no proxy. */
public final class Curl {
    private Curl() {}

    public static Result run(Map<String, String> environment, Object... arguments) {
        return Program.start(
                        environment,
                        "curl",
                        "--silent",
                        "--noproxy",
                        "*",
                        "--cacert",
                        Certificates.AUTHORITY.certificateFile(),
                        List.of(arguments))
                .finish();
    }
}
