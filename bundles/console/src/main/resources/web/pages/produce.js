import { useState } from "preact/hooks";
import { ask, refresh } from "../core/api.js";
import { html } from "../core/view.js";
import { FormDialog } from "../parts/dialog.js";
import { Field, pairsIn } from "../parts/fields.js";

const ENCODINGS = [
  ["text", "Text"],
  ["schema", "JSON, under its latest schema"],
  ["base64", "Bytes in base 64"],
];

/** @param {{topic: Topic, onClose: () => void}} props */
export function Produce({ topic, onClose }) {
  const [encoding, setEncoding] = useState(
    topic.policies.some((policy) => policy.startsWith("schema")) ? "schema" : "text",
  );
  /** @param {Record<string, string>} values */
  const send = async ({ key, value, headers = "", ...rest }) => {
    const place = await ask(
      "POST message",
      { name: topic.name },
      {
        ...rest,
        key: key || null,
        value: encoding === "none" ? null : value,
        headers: pairsIn(headers).map(([name, text]) => ({ name, value: text })),
      },
    );
    refresh();
    return `Written to partition ${place.partition}, at offset ${place.offset}.`;
  };
  /** @param {{currentTarget: HTMLSelectElement}} event */
  const chosen = ({ currentTarget }) => setEncoding(currentTarget.value);
  return html`<${FormDialog}
    title="Produce to ${topic.name}"
    look="broad"
    verb="Send"
    onSubmit=${send}
    onClose=${onClose}
  >
    <div class="row">
      <${Field} label="Key" name="key" placeholder="None" />
      <${Field} label="The key is" name="keyEncoding" choices=${ENCODINGS} />
    </div>
    <div class="row">
      <${Field}
        label="Partition"
        name="partition"
        choices=${[["", "By its key"], ...topic.partitions.map(({ id }) => String(id))]}
      />
      <${Field}
        label="The value is"
        name="valueEncoding"
        choices=${[...ENCODINGS, ["none", "None: a tombstone"]]}
        value=${encoding}
        onChange=${chosen}
      />
    </div>
    <${Field} label="Value" name="value" rows="9" disabled=${encoding === "none"} />
    <${Field} label="Headers" name="headers" rows="2" placeholder="name=value" hint="One on each line." />
  <//>`;
}
