const GROUPED = new Intl.NumberFormat("en");
const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/** @param {number | null | undefined} value */
export function count(value) {
  return value === null || value === undefined ? "–" : GROUPED.format(value);
}

/** @param {number} value */
export function compact(value) {
  return COMPACT.format(value);
}

/** @param {number} value @param {string} noun */
export function counted(value, noun) {
  return `${count(value)} ${noun}${value === 1 ? "" : "s"}`;
}

/** @param {number} perSecond */
export function rate(perSecond) {
  return perSecond < 0.05 ? "–" : `${compact(perSecond)}/s`;
}

/** @param {number} size */
export function bytes(size) {
  const power = Math.min(5, Math.max(0, Math.floor(Math.log2(size || 1) / 10)));
  const scaled = size / 1024 ** power;
  return `${scaled.toFixed(power && scaled < 100 ? 1 : 0)} ${["B", "KiB", "MiB", "GiB", "TiB", "PiB"][power]}`;
}

/** @type {[string, number][]} */
const UNITS = [
  ["d", 86_400_000],
  ["h", 3_600_000],
  ["min", 60_000],
  ["s", 1000],
];

/** @param {number} millis */
export function duration(millis) {
  const [unit, size] = UNITS.find(([, each]) => millis >= each) ?? ["ms", 1];
  return `${Number((millis / size).toFixed(millis < 10 * size ? 1 : 0))} ${unit}`;
}

/** In the browser's zone, as a field of the type datetime-local has it. @param {number | string} time */
export function localTime(time) {
  const date = new Date(time);
  const shifted = new Date(date.getTime() - date.getTimezoneOffset() * 60_000);
  return Number.isNaN(shifted.getTime()) ? String(time) : shifted.toISOString().slice(0, -5);
}

/** From ALTER_CONFIGS, or PreparingRebalance. @param {string} constant */
export function words(constant) {
  const spaced = constant
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replaceAll("_", " ")
    .toLowerCase();
  return spaced.charAt(0).toUpperCase() + spaced.slice(1);
}
