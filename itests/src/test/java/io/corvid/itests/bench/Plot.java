package io.corvid.itests.bench;

import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.DoubleStream;

/** The gains in CPU as an SVG picture: a bar for each peer, a line for its range, and a mark at the target. */
final class Plot {
    private static final int LEFT = 200;
    private static final int WIDTH = 480;
    private static final int TOP = 56;
    private static final int ROW = 36;
    private static final int BAR = 13;
    private static final Map<Side, String> COLOURS =
            new EnumMap<>(Map.of(Side.STOCK, "#1f6fb2", Side.TUNED, "#e8a33d"));

    private final StringBuilder svg = new StringBuilder();
    private final Figures figures;
    private final List<Measure> measures;
    private final double widest;

    private Plot(Figures figures) {
        this.figures = figures;
        measures = figures.measures().stream()
                .filter(measure -> measure.unit.isCpu())
                .toList();
        widest = Math.ceil(measures.stream()
                .flatMapToDouble(measure -> DoubleStream.of(
                        figures.gain(measure, Side.STOCK).most(),
                        figures.gain(measure, Side.TUNED).most(),
                        measure.target.orElse(1)))
                .max()
                .orElseThrow());
    }

    static String of(Figures figures) {
        return new Plot(figures).draw();
    }

    private String draw() {
        int bottom = TOP + ROW * measures.size();
        add(
                "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d'"
                        + " font-family='sans-serif' font-size='13'>",
                LEFT + WIDTH + 20, bottom + 28);
        add("<rect width='100%%' height='100%%' fill='white'/>");
        add("<text x='%d' y='20' font-weight='bold'>Times less broker CPU for the same work</text>", LEFT);
        add("<text x='%d' y='40' fill='%s'>■ than stock</text>", LEFT, COLOURS.get(Side.STOCK));
        add("<text x='%d' y='40' fill='%s'>■ than tuned stock</text>", LEFT + 100, COLOURS.get(Side.TUNED));
        add("<text x='%d' y='40' fill='#c0392b'>| target</text>", LEFT + 240);
        for (int gain = 0; gain <= widest; gain++) {
            add("<path d='M%.0f %d V%d' stroke='%s'/>", x(gain), TOP, bottom, gain == 1 ? "#555" : "#ddd");
            add("<text x='%.0f' y='%d' text-anchor='middle'>%d×</text>", x(gain), bottom + 18, gain);
        }
        for (int row = 0; row < measures.size(); row++) {
            drawRow(measures.get(row), TOP + ROW * row + 4);
        }
        return svg.append("</svg>\n").toString();
    }

    private void drawRow(Measure measure, int top) {
        add("<text x='%d' y='%d' text-anchor='end'>%s</text>", LEFT - 8, top + BAR + 4, measure.label);
        COLOURS.forEach((peer, colour) -> {
            Figures.Gain gain = figures.gain(measure, peer);
            int y = top + BAR * peer.ordinal();
            add(
                    "<rect x='%d' y='%d' width='%.0f' height='%d' fill='%s'/>",
                    LEFT, y, x(gain.median()) - LEFT, BAR, colour);
            add("<path d='M%.0f %d H%.0f' stroke='black'/>", x(gain.least()), y + BAR / 2, x(gain.most()));
        });
        measure.target.ifPresent(target ->
                add("<path d='M%.0f %d v%d' stroke='#c0392b' stroke-width='2'/>", x(target), top - 3, BAR + 6));
    }

    private double x(double gain) {
        return LEFT + WIDTH * gain / widest;
    }

    private void add(String format, Object... values) {
        svg.append(String.format(Locale.ROOT, format, values)).append('\n');
    }
}
