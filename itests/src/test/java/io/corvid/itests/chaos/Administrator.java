package io.corvid.itests.chaos;

import io.corvid.itests.support.User;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.quota.ClientQuotaAlteration;
import org.apache.kafka.common.quota.ClientQuotaEntity;
import org.apache.kafka.common.quota.ClientQuotaFilter;

/** Makes one change after another, each to a resource of its own, so that its effect and its event can be found. */
final class Administrator implements Crew.Member {
    static final String CREATE = "topic.create";
    static final String DELETE = "topic.delete";
    static final String GRANT = "acl.create";
    static final String LIMIT = "quota.alter";

    /** The changes whose effect {@link #survey} or {@link Registrar#survey} finds. */
    static final Set<String> LASTING = Set.of(CREATE, DELETE, GRANT, LIMIT, Registrar.REGISTER);

    private static final String PREFIX = "change-";
    private static final int TOPICS_KEPT = 2;

    private final Admin admin;
    private final History history;
    private final Random dice;
    private final Deque<String> created = new ArrayDeque<>();
    private final Set<String> condemned = new HashSet<>();

    Administrator(Admin admin, History history, Random dice) {
        this.admin = admin;
        this.history = history;
        this.dice = dice;
    }

    @Override
    public void step() throws InterruptedException {
        String name = PREFIX + history.nextNumber();
        switch (dice.nextInt(4)) {
            case 0 -> createOrDelete(name);
            case 1 ->
                attempt(
                        GRANT,
                        name,
                        () -> admin.createAcls(List.of(User.ALICE.may(AclOperation.READ, name)))
                                .all());
            case 2 ->
                attempt(
                        LIMIT,
                        "user=" + name,
                        () -> admin.alterClientQuotas(List.of(new ClientQuotaAlteration(
                                        new ClientQuotaEntity(Map.of(ClientQuotaEntity.USER, name)),
                                        List.of(new ClientQuotaAlteration.Op("producer_byte_rate", 1e6)))))
                                .all());
            default -> reconfigure();
        }
    }

    private void createOrDelete(String name) throws InterruptedException {
        if (created.size() > TOPICS_KEPT) {
            String oldest = created.remove();
            condemned.add(oldest);
            attempt(DELETE, oldest, () -> admin.deleteTopics(List.of(oldest)).all());
        } else if (attempt(
                CREATE,
                name,
                () -> admin.createTopics(List.of(new NewTopic(name, 1, (short) 3)))
                        .all())) {
            created.add(name);
        }
    }

    private void reconfigure() throws InterruptedException {
        ConfigEntry year = new ConfigEntry(
                "retention.ms", Long.toString(Duration.ofDays(365).toMillis() + history.nextNumber()));
        attempt(
                "config.alter",
                Testbed.PLAIN,
                () -> admin.incrementalAlterConfigs(Map.of(
                                new ConfigResource(ConfigResource.Type.TOPIC, Testbed.PLAIN),
                                List.of(new AlterConfigOp(year, AlterConfigOp.OpType.SET))))
                        .all());
    }

    private boolean attempt(String type, String subject, Supplier<KafkaFuture<Void>> request)
            throws InterruptedException {
        Attempt attempt = history.change(new Change(type, subject));
        try {
            request.get().get();
            attempt.acknowledge();
        } catch (ExecutionException failure) {
            // Any other error leaves it open: a retry may have met its own first attempt.
            if (failure.getCause() instanceof AuthorizationException) {
                history.anomalies.add(new Anomaly(Anomaly.Kind.WRONGLY_REFUSED, attempt.change + ": " + failure));
            }
        }
        return attempt.isAcknowledged();
    }

    /** Notes which changes have taken effect. */
    void survey() {
        Set<String> topics = Testbed.get(admin.listTopics().names());
        note(CREATE, topics.stream());
        note(DELETE, condemned.stream().filter(topic -> !topics.contains(topic)));
        note(
                GRANT,
                Testbed.get(admin.describeAcls(AclBindingFilter.ANY).values()).stream()
                        .map(acl -> acl.pattern().name()));
        note(
                LIMIT,
                Testbed.get(admin.describeClientQuotas(ClientQuotaFilter.all()).entities()).keySet().stream()
                        .map(entity -> "user=" + entity.entries().get(ClientQuotaEntity.USER)));
    }

    private void note(String type, Stream<String> subjects) {
        subjects.filter(subject -> subject.contains(PREFIX))
                .forEach(subject -> history.effects.add(new Change(type, subject)));
    }
}
