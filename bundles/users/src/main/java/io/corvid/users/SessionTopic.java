package io.corvid.users;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.corvid.api.cluster.ClusterAccess;
import io.corvid.credentials.node.OwnRules;
import io.corvid.users.accounts.Account;
import io.corvid.users.accounts.Sessions;
import java.io.IOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/**
 * The topic {@code __corvid_sessions}. A token is random and only its hash is stored, so there is no key to configure,
 * and nothing with which a reader of the topic could make one.
 */
@Component
public final class SessionTopic implements Sessions {
    private static final Duration KEPT = Duration.ofDays(8);
    private static final int MOST_OF_ONE_USER = 50;
    private static final int TOKEN_BYTES = 32;

    private final UserTopic users;
    private final Table table;
    private final SecureRandom random = new SecureRandom();

    @Activate
    public SessionTopic(@Reference ClusterAccess cluster, @Reference UserTopic users) {
        this.users = users;
        // People must be able to log in while the cluster is short of replicas.
        table = new Table(
                cluster,
                OwnRules.SESSIONS_TOPIC,
                Map.of(
                        "cleanup.policy", "compact,delete",
                        "retention.ms", Long.toString(KEPT.toMillis()),
                        "segment.ms", "86400000",
                        "min.insync.replicas", "1"));
    }

    @Override
    public Optional<String> open(String name, Duration life) throws IOException {
        Optional<UserTopic.Member> member = users.member(name, true);
        if (member.isEmpty()) {
            return Optional.empty();
        }
        byte[] bytes = new byte[TOKEN_BYTES];
        random.nextBytes(bytes);
        String token = Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
        Session session = new Session(System.currentTimeMillis() + life.toMillis(), stamp(token, member.get()), name);
        table.write(Map.of(hash(token), session.format()), surplusOf(name));
        return Optional.of(token);
    }

    /** The keys of the user's oldest sessions, which make room for one more. */
    private List<String> surplusOf(String name) throws IOException {
        return table.current().entrySet().stream()
                .flatMap(each -> Session.parse(each.getValue()).stream()
                        .filter(session -> session.name().equals(name))
                        .map(session -> Map.entry(each.getKey(), session.endMillis())))
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .skip(MOST_OF_ONE_USER - 1)
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Another node may have opened it a moment ago, so only what is current can refuse it. */
    @Override
    public Optional<Account> resume(String token) throws IOException {
        Optional<Account> account = resume(token, false);
        return account.isPresent() ? account : resume(token, true);
    }

    private Optional<Account> resume(String token, boolean current) throws IOException {
        Session session = Session.parse((current ? table.current() : table.recent()).get(hash(token)))
                .orElse(null);
        if (session == null || session.endMillis() <= System.currentTimeMillis()) {
            return Optional.empty();
        }
        return users.member(session.name(), current)
                .filter(member -> stamp(token, member).equals(session.stamp()))
                .map(UserTopic.Member::account);
    }

    @Override
    public void close(String token) throws IOException {
        table.write(Map.of(), List.of(hash(token)));
    }

    private static String stamp(String token, UserTopic.Member member) {
        return hash(token + "\n" + member.secret());
    }

    private static String hash(String text) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every Java has SHA-256", e);
        }
    }

    @Deactivate
    void stop() {
        table.close();
    }
}
