package io.corvid.registry.json;

import io.corvid.registry.format.Difference;
import io.corvid.registry.format.Direction;
import java.util.ArrayList;
import java.util.List;

/** What the comparison of one pair of shapes found. Most pairs are mere trials, so the wording waits. */
final class Findings {
    /** Of those that break, and again of those that do not. */
    private static final int MAX_KEPT = 20;

    private record Finding(String rule, Site site, Change change, List<Object> details) {}

    private final Site site;
    private final List<Finding> found = new ArrayList<>();
    private int breaking;

    /** @param site the pair's place in the new schema */
    Findings(Site site) {
        this.site = site;
    }

    Site site() {
        return site;
    }

    boolean areCompatible() {
        return breaking == 0;
    }

    int size() {
        return found.size();
    }

    void add(String rule, Site place, Change change, Object... details) {
        keep(new Finding(rule, place, change, List.of(details)));
    }

    void addAll(Findings others) {
        others.found.forEach(this::keep);
    }

    List<Difference> worded(Direction direction) {
        return found.stream()
                .map(finding -> new Difference(
                        finding.rule(),
                        finding.site().toString(),
                        finding.change().description(direction, finding.details()),
                        finding.change().remedy(direction, finding.details()),
                        finding.change().isBreaking()))
                .distinct()
                .toList();
    }

    private void keep(Finding finding) {
        boolean breaks = finding.change().isBreaking();
        if ((breaks ? breaking : found.size() - breaking) < MAX_KEPT && !found.contains(finding)) {
            found.add(finding);
            breaking += breaks ? 1 : 0;
        }
    }
}
