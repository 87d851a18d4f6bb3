package io.corvid.platform.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corvid.api.access.AccessRequest;
import io.corvid.api.access.Authorizer;
import io.corvid.api.access.Chain;
import io.corvid.api.access.Decision;
import io.corvid.api.access.Decision.Verdict;
import io.corvid.api.access.Operation;
import io.corvid.api.access.ResourceType;
import io.corvid.api.access.Ruling;
import io.corvid.api.access.UndecidedException;
import java.net.InetAddress;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class AuthorizersTest {
    private static final List<AccessRequest> READ = List.of(AccessRequest.of(
            "User:alice", InetAddress.getLoopbackAddress(), Operation.READ, ResourceType.TOPIC, "orders"));

    private final Authorizers authorizers = new Authorizers();

    private Ruling ruling() throws UndecidedException {
        try (Chain chain = authorizers.hold()) {
            return chain.decide(READ, Set.of()).get(0);
        }
    }

    private boolean isComplete() {
        try (Chain chain = authorizers.hold()) {
            return chain.isComplete();
        }
    }

    @Property(seed = "1")
    void anyDenyWinsAndOtherwiseAnyAllow(@ForAll List<Verdict> verdicts) throws UndecidedException {
        Authorizers chain = new Authorizers();
        verdicts.forEach(verdict ->
                chain.add(new Member(verdict.name(), request -> Decision.of(verdict, () -> "rule"))));

        Ruling ruling = chain.hold().decide(READ, Set.of()).get(0);

        String expected = Stream.of(Verdict.DENY, Verdict.ALLOW)
                .filter(verdicts::contains)
                .map(Verdict::name)
                .findFirst()
                .orElse("none");
        assertThat(ruling.authorizer()).isEqualTo(expected);
        assertThat(ruling.allows()).isEqualTo(expected.equals("ALLOW"));
    }

    @Test
    void oneThatHasLeftIsMissingUntilItIsLetGo() {
        Authorizer leaving = request -> Decision.ABSTAIN;
        authorizers.add(new Member("guard", leaving));

        authorizers.removeAuthorizer(leaving);
        assertThat(isComplete()).isFalse();
        assertThatThrownBy(this::ruling).isInstanceOf(UndecidedException.class).hasMessageContaining("guard");

        authorizers.require(Set.of());
        assertThat(isComplete()).isTrue();
    }

    @Test
    void aRequestThatWasLetInKeepsItsAuthorizer() throws Exception {
        Authorizer leaving = request -> Decision.allow("rule");
        authorizers.add(new WatchedMember("guard", leaving, Duration.ofSeconds(30)));
        Thread removal = new Thread(() -> authorizers.removeAuthorizer(leaving));

        try (Chain held = authorizers.hold()) {
            removal.start();
            while (isComplete()) {
                Thread.onSpinWait();
            }
            assertThat(held.decide(READ, Set.of()).get(0).allows()).isTrue();
        }
        removal.join();
    }

    @Test
    void oneThatThrowsOrAnswersNothingDenies() throws UndecidedException {
        authorizers.add(new Member("open", request -> Decision.allow("rule")));
        authorizers.add(new WatchedMember("silent", request -> null, Duration.ofSeconds(30)));

        assertThat(ruling().denies()).isTrue();
        assertThat(authorizers.findings())
                .anySatisfy(finding -> assertThat(finding.health().detail()).contains("no decision"));
    }

    @Test
    void oneThatHangsIsMissingUntilItAnswersAgain() throws UndecidedException {
        CompletableFuture<Decision> answer = new CompletableFuture<>();
        authorizers.add(new WatchedMember("slow", request -> answer.join(), Duration.ofMillis(200)));

        assertThatThrownBy(this::ruling).isInstanceOf(UndecidedException.class);
        assertThat(isComplete()).isFalse();

        answer.complete(Decision.allow("rule"));
        while (!isComplete()) {
            Thread.yield();
        }
        assertThat(ruling().allows()).isTrue();
    }

    private static Decision after(long millis) {
        LockSupport.parkNanos(millis * 1_000_000);
        return Decision.allow("rule");
    }

    @Test
    void oneThatIsSlowOnOneRequestAloneDoesNotCloseTheNodeForGood() throws UndecidedException {
        authorizers.add(new WatchedMember(
                "picky", request -> after(READ.contains(request) ? 0 : 60_000), Duration.ofMillis(500)));
        AccessRequest poison =
                AccessRequest.ofAny("User:eve", InetAddress.getLoopbackAddress(), Operation.READ, ResourceType.TOPIC);
        ruling();

        assertThatThrownBy(() -> authorizers.hold().decide(List.of(poison), Set.of()))
                .isInstanceOf(UndecidedException.class);
        while (!isComplete()) {
            Thread.yield();
        }
        assertThat(ruling().allows()).isTrue();
    }

    @Test
    void manySlowDecisionsCostOnlyTheirRequest() {
        authorizers.add(new WatchedMember("slow", request -> after(5), Duration.ofMillis(400)));

        assertThatThrownBy(() -> authorizers.hold().decide(Collections.nCopies(100_000, READ.get(0)), Set.of()))
                .isInstanceOf(UndecidedException.class);
        assertThat(isComplete()).isTrue();
        assertThat(authorizers.findings().get(0).health().detail()).contains("2000 ms together: 1.");
    }

    @Test
    void oneThatIsClosedAmidADecisionGivesNoneAndNoDenial() {
        AtomicReference<Member> member = new AtomicReference<>();
        member.set(new WatchedMember(
                "leaving",
                request -> {
                    member.get().close();
                    throw new IllegalStateException("interrupted");
                },
                Duration.ofSeconds(30)));

        assertThatThrownBy(() -> member.get().ask(READ)).isInstanceOf(UndecidedException.class);
    }

    @Test
    void aBundleThatIsStartingIsMissingUntilAllOfItsAuthorizersAreThere() throws UndecidedException {
        authorizers.holdBack(Set.of("pair"));
        authorizers.add(new Member("pair", request -> Decision.allow("rule")));
        assertThat(isComplete()).isFalse();

        authorizers.add(new Member("pair", request -> Decision.deny("rule")));
        authorizers.holdBack(Set.of());
        assertThat(ruling().denies()).isTrue();
    }
}
