import { go, link } from "../core/address.js";
import { change } from "../core/api.js";
import { counted } from "../core/format.js";
import { html } from "../core/view.js";
import { Notice } from "../parts/basics.js";
import { FormDialog } from "../parts/dialog.js";
import { Field, pairsIn } from "../parts/fields.js";

/** A change of these can delete records at once. */
const DESTRUCTIVE = /^(cleanup\.policy|retention\.|remote\.log\.delete|remote\.storage)/;

/** @param {{onClose: () => void}} props */
export function NewTopic({ onClose }) {
  /** @param {Record<string, string>} values */
  const create = async ({ name = "", partitions, replicas, cleanup, retention, more = "" }) => {
    const chosen = Object.entries({ "cleanup.policy": cleanup, "retention.ms": retention }).filter(
      ([, value]) => value,
    );
    await change(
      "POST topic",
      { name: name.trim() },
      { partitions, replicas, settings: Object.fromEntries([...chosen, ...pairsIn(more)]) },
    );
    go(link("topics", { name: name.trim() }));
    return `Created ${name.trim()}.`;
  };
  const usual = ["", "The cluster's default"];
  const days = [1, 7, 30, 365].map((each) => [String(each * 86_400_000), counted(each, "day")]);
  return html`<${FormDialog} title="New topic" verb="Create" onSubmit=${create} onClose=${onClose}>
    <${Field} label="Name" name="name" maxlength="249" hint="Letters, digits, dots, dashes and underscores." required />
    <div class="row">
      <${Field} label="Partitions" name="partitions" type="number" min="1" placeholder=${usual[1]} />
      <${Field} label="Replicas" name="replicas" type="number" min="1" placeholder=${usual[1]} />
    </div>
    <div class="row">
      <${Field}
        label="Old records"
        name="cleanup"
        choices=${[usual, ["delete", "Are deleted"], ["compact", "Are compacted"], ["compact,delete", "Both"]]}
      />
      <${Field} label="Kept for" name="retention" choices=${[usual, ...days, ["-1", "Ever"]]} />
    </div>
    <${Field}
      label="Other settings"
      name="more"
      rows="3"
      placeholder="min.insync.replicas=2"
      hint="One on each line."
    />
  <//>`;
}

/** @param {{topic: string, setting: Setting, onClose: () => void}} props */
export function EditSetting({ topic, setting, onClose }) {
  /** @param {Record<string, string>} values */
  const save = async ({ value }) => {
    await change("POST topic/settings", { name: topic }, { settings: { [setting.name]: value?.trim() || null } });
    return `Changed ${setting.name}.`;
  };
  const destroys = DESTRUCTIVE.test(setting.name);
  return html`<${FormDialog}
    title=${setting.name}
    verb="Save"
    confirm=${destroys ? topic : undefined}
    onSubmit=${save}
    onClose=${onClose}
  >
    <p class="faint">${setting.help}</p>
    <${Field}
      label="Value"
      name="value"
      initial=${setting.value ?? ""}
      hint="Leave it empty for the cluster's default."
    />
    ${destroys && html`<${Notice}>Records that the new value does not keep are deleted within minutes.<//>`}
  <//>`;
}

/** @param {{topic: Topic, onClose: () => void}} props */
export function GrowTopic({ topic: { name, partitions }, onClose }) {
  /** @param {Record<string, string>} values */
  const grow = (values) =>
    change("POST topic/partitions", { name }, values).then(() => `${name} has ${values.partitions} partitions.`);
  const least = String(partitions.length + 1);
  return html`<${FormDialog} title="Add partitions" verb="Add" confirm=${name} onSubmit=${grow} onClose=${onClose}>
    <${Notice}>Partitions cannot be taken away again, and a key's new records may go to another than its old ones.<//>
    <${Field}
      label="Partitions in all"
      name="partitions"
      type="number"
      min=${least}
      initial=${least}
      hint="It has ${partitions.length} now."
      required
    />
  <//>`;
}

/** @param {{topic: Topic, onClose: () => void}} props */
export function DeleteTopic({ topic: { name, groups }, onClose }) {
  /** @param {Record<string, string>} values */
  const remove = async (values) => {
    await change("DELETE topic", { name }, values);
    go(link("topics"));
    return `Deleted ${name}.`;
  };
  return html`<${FormDialog}
    title="Delete the topic"
    verb="Delete"
    confirm=${name}
    onSubmit=${remove}
    onClose=${onClose}
  >
    <${Notice} tone="bad"
      >All of its records go, for good. ${groups.length > 0 && `It is read by ${counted(groups.length, "group")}.`}<//
    >
  <//>`;
}
