import { useRef, useState } from "preact/hooks";
import { ask, change } from "../core/api.js";
import { count, counted, localTime } from "../core/format.js";
import { html } from "../core/view.js";
import { badge, Notice } from "../parts/basics.js";
import { FormDialog } from "../parts/dialog.js";
import { Field } from "../parts/fields.js";
import { table } from "../parts/table.js";

const GOALS = [
  ["earliest", "The beginning"],
  ["latest", "The end"],
  ["time", "A time"],
  ["offset", "An offset"],
  ["shift", "So many offsets on or back"],
];

/** @param {Move} move */
function effect({ from, to }) {
  if (from === null) return badge("First commit");
  if (from === to) return badge("Stays");
  return to < from ? badge(`Reads ${count(from - to)} again`, "accent") : badge(`Skips ${count(to - from)}`, "warn");
}

/** @type {import("../parts/table.js").Column<Move>[]} */
const COLUMNS = [
  { title: "Topic", look: "wide", cell: (move) => html`<span class="name">${move.topic}</span>` },
  { title: "Partition", look: "number", cell: (move) => move.partition },
  { title: "From", look: "number", cell: (move) => count(move.from) },
  { title: "To", look: "number", cell: (move) => html`<strong>${count(move.to)}</strong>` },
  { title: "Effect", cell: effect },
];

/** Any change of the form takes the preview away, so what is applied is what was seen. @param {{group: Group, onClose: () => void}} props */
export function Reset({ group: { name, members, positions }, onClose }) {
  const edits = useRef(0);
  const [goal, setGoal] = useState("earliest");
  const [moves, setMoves] = useState(/** @type {Move[] | null} */ (null));
  /** @param {Record<string, string>} values */
  const submit = async ({ confirm, when, ...choice }) => {
    if (moves?.length)
      return change("POST group/reset", { name }, { confirm, moves }).then(
        () => `Moved ${counted(moves.length, "offset")} of ${name}.`,
      );
    const asked = edits.current;
    const preview = await ask(
      "POST group/reset/preview",
      { name },
      when ? { ...choice, value: new Date(when).getTime() } : choice,
    );
    return asked === edits.current && setMoves(preview);
  };
  const edited = () => {
    edits.current++;
    setMoves(null);
  };
  /** @param {{currentTarget: HTMLSelectElement}} event */
  const chosen = ({ currentTarget }) => setGoal(currentTarget.value);
  const topics = [...new Set(positions.map(({ topic }) => topic))];
  return html`<${FormDialog}
    title="Reset the offsets of ${name}"
    look="broad"
    verb=${moves?.length ? "Reset" : "Preview"}
    confirm=${moves?.length ? name : undefined}
    onSubmit=${submit}
    onClose=${onClose}
  >
    ${members.length > 0 && html`<${Notice}>The group has ${counted(members.length, "member")}. Stop its consumers first.<//>`}
    <div class="stack" onInput=${edited}>
      <div class="row">
        <${Field} label="Topic" name="topic" choices=${[["", "All that it reads"], ...topics]} />
        <${Field} label="Partition" name="partition" type="number" min="0" placeholder="All" />
      </div>
      <div class="row">
        <${Field} label="Move to" name="to" choices=${GOALS} onChange=${chosen} />
        ${goal === "time" && html`<${Field} label="Time" name="when" type="datetime-local" step="1" initial=${localTime(Date.now() - 3_600_000)} required />`}
        ${goal === "offset" && html`<${Field} label="Offset" name="value" inputmode="numeric" required />`}
        ${goal === "shift" && html`<${Field} label="Offsets" name="value" placeholder="-100" required />`}
      </div>
    </div>
    ${moves && html`<div class="card scrolling">${table(moves, COLUMNS, html`<p class="nothing">No offset would move.</p>`)}</div>`}
  <//>`;
}
