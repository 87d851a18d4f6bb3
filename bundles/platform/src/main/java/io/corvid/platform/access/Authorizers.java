package io.corvid.platform.access;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.stream.Collectors.toSet;

import io.corvid.api.access.AccessControl;
import io.corvid.api.access.Authorizer;
import io.corvid.api.access.Chain;
import io.corvid.api.health.Health;
import io.corvid.platform.deploy.Deployer;
import io.corvid.platform.health.Finding;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.osgi.framework.Bundle;
import org.osgi.framework.ServiceReference;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;

/** Keeps the chain. An authorizer that has once joined stays required until {@link #require} lets it go. */
@Component(service = {AccessControl.class, Authorizers.class})
public final class Authorizers implements AccessControl {
    /** Under the two seconds after which a quorum gives up on its leader. */
    private static final Duration DECISION_LIMIT = Duration.ofSeconds(1);

    private static final Duration DRAIN_LIMIT = Duration.ofMillis(1500);

    private final List<Member> members = new ArrayList<>();
    private final Set<String> required = new HashSet<>();

    /** Earlier lineups that a request may still hold. */
    private final List<Lineup> retired = new ArrayList<>();

    private Set<String> heldBack = Set.of();
    private volatile Lineup lineup = new Lineup(List.of(), Set.of());

    @Override
    public Chain hold() {
        while (true) {
            Lineup seen = lineup;
            seen.open();
            if (seen == lineup) {
                return seen;
            }
            seen.close();
        }
    }

    public synchronized void require(Set<String> names) {
        required.clear();
        required.addAll(names);
        members.forEach(member -> required.add(member.name()));
        publish();
    }

    /**
     * These bundles count as missing while they stop or start, since one with several authorizers is then not whole.
     */
    public synchronized void holdBack(Set<String> bundles) {
        heldBack = Set.copyOf(bundles);
        publish();
    }

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    void addAuthorizer(Authorizer authorizer, ServiceReference<Authorizer> reference) {
        Bundle bundle = reference.getBundle();
        String name = bundle.getSymbolicName();
        add(
                Deployer.isBuiltIn(bundle)
                        ? new Member(name, authorizer)
                        : new WatchedMember(name, authorizer, DECISION_LIMIT));
    }

    synchronized void add(Member member) {
        members.add(member);
        required.add(member.name());
        publish();
    }

    /** Returns, and so lets the authorizer be deactivated, when the requests that were let in with it have run. */
    void removeAuthorizer(Authorizer authorizer) {
        List<Member> leaving;
        List<Lineup> inUse;
        synchronized (this) {
            leaving = members.stream().filter(member -> member.is(authorizer)).toList();
            members.removeAll(leaving);
            publish();
            inUse = List.copyOf(retired);
        }
        long deadline = System.nanoTime() + DRAIN_LIMIT.toNanos();
        while (inUse.stream().anyMatch(Lineup::isHeld) && deadline - System.nanoTime() > 0) {
            LockSupport.parkNanos(MILLISECONDS.toNanos(1));
        }
        leaving.forEach(Member::close);
        synchronized (this) {
            retired.removeIf(old -> !old.isHeld());
        }
    }

    private void publish() {
        retired.add(lineup);
        lineup = new Lineup(
                members.stream()
                        .filter(member -> !heldBack.contains(member.name()))
                        .toList(),
                required);
        retired.removeIf(old -> !old.isHeld());
    }

    /** The bundles whose authorizers are in the chain. */
    public Set<String> present() {
        return lineup.members().stream().map(Member::name).collect(toSet());
    }

    public Set<String> missing() {
        return lineup.missing();
    }

    public List<Finding> findings() {
        Lineup now = lineup;
        Health absent = Health.failed("It is required and missing, so requests wait. Install it, or else uninstall it "
                + "and take it out of corvid.authorizers.");
        return Stream.concat(
                        now.members().stream()
                                .map(member -> new Finding("Authorizer " + member.name(), member.health())),
                        now.missing().stream().map(name -> new Finding("Authorizer " + name, absent)))
                .toList();
    }
}
