import { useEffect, useRef, useState } from "preact/hooks";
import uPlot from "uplot";
import { html } from "../core/view.js";

const HEIGHT = 170;
const COLOURS = ["--accent", "--second"];

/** @typedef {{times: number[], lines: [label: string, values: (number | null)[]][], format: (value: number) => string, binary?: boolean}} ChartProps */

/** A canvas needs the colour that a variable comes to in the present theme. @param {HTMLElement} element @param {string} variable */
function colour(element, variable) {
  element.style.color = `var(${variable})`;
  const resolved = getComputedStyle(element).color;
  element.style.color = "";
  return resolved;
}

/** @param {HTMLElement} element @param {ChartProps} props @returns {uPlot.Options} */
function optionsOf(element, { lines, format, binary }) {
  const axis = { stroke: colour(element, "--faint"), font: "11px system-ui, sans-serif", ticks: { show: false } };
  /** @param {number} seconds @param {number} length */
  const clock = (seconds, length) => new Date(seconds * 1000).toTimeString().slice(0, length);
  return {
    width: element.clientWidth,
    height: HEIGHT,
    padding: [10, 28, 0, 0],
    cursor: { y: false, drag: { x: false, y: false } },
    scales: { y: { range: (_plot, _least, most) => [0, Math.max(4, most * 1.1)] } },
    axes: [
      {
        ...axis,
        size: 26,
        space: 80,
        grid: { show: false },
        values: (_plot, ticks, _axis, _space, step) => ticks.map((tick) => clock(tick, step < 60 ? 8 : 5)),
      },
      {
        ...axis,
        size: 68,
        ...(binary && { incrs: Array.from({ length: 50 }, (_, power) => 2 ** power) }),
        grid: { stroke: colour(element, "--line"), width: 1 },
        values: (_plot, ticks) => ticks.map(format),
      },
    ],
    series: [
      { label: "At", value: (_plot, seconds) => (seconds === null ? "" : clock(seconds, 8)) },
      ...lines.map(([label], index) => {
        const stroke = colour(element, COLOURS[index] ?? "--faint");
        /** @type {uPlot.Series.Value} */
        const value = (plot, hovered, series) => format(hovered ?? plot.data[series]?.at(-1) ?? 0);
        return {
          label,
          stroke,
          value,
          width: 2,
          points: { show: false },
          fill: stroke.replace("rgb(", "rgba(").replace(")", ", 0.08)"),
        };
      }),
    ],
  };
}

/** @param {ChartProps} props */
export function Chart(props) {
  const element = useRef(/** @type {HTMLElement | null} */ (null));
  const [theme, setTheme] = useState(0);
  useEffect(() => {
    const target = element.current;
    if (!target) return undefined;
    const data = /** @type {uPlot.AlignedData} */ ([
      props.times.map((millis) => millis / 1000),
      ...props.lines.map(([, values]) => values),
    ]);
    const plot = new uPlot(optionsOf(target, props), data, target);
    const sizes = new ResizeObserver(() => plot.setSize({ width: target.clientWidth, height: HEIGHT }));
    const changed = () => setTheme(theme + 1);
    sizes.observe(target);
    addEventListener("corvid:theme", changed);
    return () => {
      removeEventListener("corvid:theme", changed);
      sizes.disconnect();
      plot.destroy();
    };
  }, [theme, props.times.at(-1)]);
  return html`<div class="chart" ref=${element} />`;
}
