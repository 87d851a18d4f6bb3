package io.corvid.platform.access;

import static java.util.Comparator.comparing;

import io.corvid.api.access.AccessRequest;
import io.corvid.api.access.Chain;
import io.corvid.api.access.Decision;
import io.corvid.api.access.Ruling;
import io.corvid.api.access.UndecidedException;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicInteger;

/** The authorizers that are present and those that are required, with a count of the requests that rely on them. */
final class Lineup implements Chain {
    private final List<Member> members;
    private final Set<String> names;
    private final Set<String> missing;
    private final boolean mayBlock;
    private final AtomicInteger holders = new AtomicInteger();

    Lineup(Collection<Member> present, Set<String> required) {
        members = present.stream().sorted(comparing(Member::name)).toList();
        Set<String> all = new TreeSet<>(required);
        Set<String> absent = new TreeSet<>(required);
        for (Member member : members) {
            all.add(member.name());
            absent.remove(member.name());
        }
        names = Collections.unmodifiableSet(all);
        missing = Collections.unmodifiableSet(absent);
        mayBlock = members.stream().anyMatch(Member::mayBlock);
    }

    List<Member> members() {
        return members;
    }

    Set<String> missing() {
        return missing;
    }

    @Override
    public Set<String> names() {
        return names;
    }

    @Override
    public boolean isComplete() {
        return missing.isEmpty() && !(mayBlock && members.stream().anyMatch(Member::isHung));
    }

    @Override
    public boolean mayBlock() {
        return mayBlock;
    }

    @Override
    public List<Ruling> decide(List<AccessRequest> requests, Set<String> ignored) throws UndecidedException {
        if (!missing.isEmpty()) {
            throw new UndecidedException("The authorizer " + String.join(" and ", missing) + " is missing");
        }
        Ruling[] rulings = new Ruling[requests.size()];
        Arrays.fill(rulings, Ruling.NOBODY_ALLOWS);
        for (Member member : members) {
            if (!ignored.contains(member.name())) {
                List<Decision> decisions = member.ask(requests);
                for (int i = 0; i < rulings.length; i++) {
                    rulings[i] = rulings[i].then(new Ruling(member.name(), decisions.get(i)));
                }
            }
        }
        return Arrays.asList(rulings);
    }

    void open() {
        holders.incrementAndGet();
    }

    @Override
    public void close() {
        holders.decrementAndGet();
    }

    boolean isHeld() {
        return holders.get() > 0;
    }
}
