package io.corvid.broker.engine.access;

import io.corvid.broker.engine.cluster.BrokerSettings;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.requests.AbstractRequest;
import org.apache.kafka.common.requests.AlterUserScramCredentialsRequest;

/** Knows the requests by which an administrator could come to log in as somebody else. */
public final class Logins {
    private static final Pattern SETTING = Pattern.compile(
            "sasl\\.|ssl\\.(trust|client\\.auth|engine|provider)|principal|(?<!advertised\\.)listeners|protocol\\.map");

    private Logins() {}

    public static boolean areChangedBy(AbstractRequest request) {
        return request.apiKey() == ApiKeys.ALTER_USER_SCRAM_CREDENTIALS
                || BrokerSettings.namedIn(request).anyMatch(SETTING.asPredicate());
    }

    /** The principals whose SCRAM passwords the request sets. */
    public static Stream<String> usersSetBy(AbstractRequest request) {
        return request instanceof AlterUserScramCredentialsRequest change
                ? change.data().upsertions().stream().map(user -> "User:" + user.name())
                : Stream.empty();
    }
}
