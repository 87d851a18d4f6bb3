import { ask, download, useAnswer } from "../core/api.js";
import { bytes, count } from "../core/format.js";
import { useSession } from "../core/session.js";
import { html } from "../core/view.js";
import { badge, button, Icon, Notice, time } from "../parts/basics.js";
import { code } from "../parts/code.js";
import { Dialog, FormDialog, useDialog } from "../parts/dialog.js";
import { Field } from "../parts/fields.js";
import { loaded } from "../parts/states.js";
import { table } from "../parts/table.js";
import { attempt } from "../parts/toasts.js";

/** @typedef {{name: string, partition?: string, offset?: string}} Source */

/** @param {Content} content */
export function formatOf({ format, schema }) {
  if (format === "encrypted") return badge(html`<${Icon} name="lock" />Encrypted`, "warn");
  return badge(
    { json: "JSON", avro: "Avro", text: "Text" }[format] ?? "Binary",
    schema ? "accent" : "plain",
    schema ? `Schema ${schema}` : undefined,
  );
}

/** @param {string} part @param {Content} content @param {Source} source */
function section(part, content, source) {
  const save = () =>
    attempt(() =>
      download(
        "GET message/bytes",
        { ...source, part },
        `${source.name}-${source.partition}-${source.offset}-${part}.bin`,
      ),
    );
  const title = html`<h3>${part === "key" ? "Key" : "Value"}</h3>`;
  if (content.format === "none")
    return html`<div class="part">
      ${title}<span class="faint">${part === "key" ? "None" : "None: a tombstone"}</span>
    </div>`;
  return html`<div class="part">
      ${title}${formatOf(content)}<span class="faint grow"
        >${bytes(content.size)}${content.schema && `, schema ${content.schema}`}</span
      >${button("Download", "download", save, "small")}
    </div>
    ${content.note && html`<${Notice}>${content.note}<//>`}
    ${content.shortened && html`<${Notice}>This is only its beginning. The download has all ${bytes(content.size)}.<//>`}
    ${
      content.format === "encrypted"
        ? html`<p class="faint">It was encrypted end to end. Neither the broker nor the console has the key.</p>`
        : code(content.text, content.format === "json" || content.format === "avro")
    }`;
}

/** @param {{source: Source, onClose: () => void}} props */
function Copy({ source: { name, partition, offset }, onClose }) {
  /** @param {Record<string, string>} values */
  const copy = async ({ target = "" }) => {
    const place = await ask("POST message/copy", { name: target.trim() }, { topic: name, partition, offset });
    return `Copied to ${target.trim()}, partition ${place.partition}, offset ${place.offset}.`;
  };
  return html`<${FormDialog} title="Copy the message" verb="Copy" onSubmit=${copy} onClose=${onClose}>
    <${Field} label="To the topic" name="target" hint="Its key, value and headers are sent as they are." required />
  <//>`;
}

/** @param {{name: string, place: string, onClose: () => void}} props */
export function MessagePanel({ name, place, onClose }) {
  const [partition, offset] = place.split(":");
  const source = { name, partition, offset };
  const [dialog, opener] = useDialog();
  const copies = useSession().can("produce");
  return html`<${Dialog} title="Partition ${partition}, offset ${offset}" look="panel" onClose=${onClose}>
      ${loaded(
        useAnswer("GET message", source),
        (message) =>
          html` <div class="part">
              <span class="faint grow">${time(message.timestamp)}</span
              >${copies && button("Copy to a topic", "copy", opener(Copy, { source }), "small")}
            </div>
            ${section("key", message.key, source)} ${section("value", message.value, source)}
            <div class="part">
              <h3>Headers</h3>
              <span class="faint"
                >${message.headerCount > message.headers.length ? `The first ${message.headers.length} of ${count(message.headerCount)}` : !message.headerCount && "None"}</span
              >
            </div>
            ${table(message.headers, [
              {
                title: "Name",
                look: "tight",
                cell: (header) => html`<code class="name" title=${header.name}>${header.name}</code>`,
              },
              {
                title: "Value",
                look: "wide",
                cell: ({ value }) => html`<code class="wrapped">${value.text}${value.shortened && "…"}</code>`,
              },
            ])}`,
      )} <//
    >${dialog}`;
}
