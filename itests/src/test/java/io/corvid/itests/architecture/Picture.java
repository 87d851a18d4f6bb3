package io.corvid.itests.architecture;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A Mermaid flowchart, as far as the architecture page uses the language. A name is in the box that first has it. */
final class Picture {
    /** Either end may be a box, which stands for all that is in it. */
    record Arrow(String from, String to, boolean solid) {}

    final List<Arrow> arrows = new ArrayList<>();
    final Set<String> names = new HashSet<>();
    private final Map<String, Set<String>> boxes = new HashMap<>();
    private final Deque<Set<String>> open = new ArrayDeque<>();

    Picture(String chart) {
        chart.lines().map(String::strip).forEach(this::read);
    }

    private void read(String line) {
        if (line.startsWith("subgraph ")) {
            open.push(boxes.computeIfAbsent(line.split("[ \\[]")[1], box -> new HashSet<>()));
        } else if (line.equals("end")) {
            open.pop();
        } else if (!line.matches("(%%|flowchart |direction ).*")) {
            // An invisible link only arranges, as does the length of an arrow.
            String[] ends = line.replace(" ~~~ ", " & ").split(" -\\.?-+> ", 2);
            Stream.of(ends).flatMap(Picture::namesIn).forEach(this::place);
            if (ends.length == 2) {
                namesIn(ends[0])
                        .forEach(from ->
                                namesIn(ends[1]).forEach(to -> arrows.add(new Arrow(from, to, line.contains("-->")))));
            }
        }
    }

    private void place(String name) {
        if (!boxes.containsKey(name) && names.add(name)) {
            open.forEach(box -> box.add(name));
        }
    }

    private static Stream<String> namesIn(String end) {
        return Stream.of(end.split(" & "));
    }

    Set<Edge> edgesOf(Arrow arrow) {
        return members(arrow.from())
                .flatMap(from -> members(arrow.to()).map(to -> new Edge(from, to)))
                .collect(toSet());
    }

    private Stream<String> members(String name) {
        return boxes.getOrDefault(name, Set.of(name)).stream();
    }
}
