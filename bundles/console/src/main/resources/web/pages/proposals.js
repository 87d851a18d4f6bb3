import { change } from "../core/api.js";
import { useSession } from "../core/session.js";
import { html } from "../core/view.js";
import { badge, button, Card, state, time } from "../parts/basics.js";
import { code } from "../parts/code.js";
import { FormDialog, useDialog } from "../parts/dialog.js";
import { Field } from "../parts/fields.js";
import { Empty } from "../parts/states.js";
import { attempt } from "../parts/toasts.js";
import { Differences } from "./differences.js";

/** @param {{name: string, proposal: string, onClose: () => void}} props */
function Reject({ name, proposal, onClose }) {
  /** @param {Record<string, string>} values */
  const reject = ({ reason }) =>
    change("POST schema/reject", { name }, { proposal, reason }).then(() => "You have rejected it.");
  return html`<${FormDialog} title="Reject the proposal" verb="Reject" onSubmit=${reject} onClose=${onClose}>
    <${Field} label="Reason" name="reason" rows="3" maxlength="1000" hint="Its proposer sees this." required />
  <//>`;
}

/** @param {Proposal} proposal */
function answers({ approvedBy = [], waitingFor = [], rejections = {} }) {
  return html`<div class="part padded">
    ${approvedBy.map((who) => badge(`${who} approves`, "good"))}
    ${Object.entries(rejections).map(([who, why]) => badge(`${who} rejects: ${why}`, "bad", why))}
    ${waitingFor.filter((who) => !(who in rejections)).map((who) => badge(`Waiting for ${who}`))}
  </div>`;
}

/** @param {{subject: Subject}} props */
export function Proposals({ subject: { name, proposals, consumers, shown } }) {
  const { user, can } = useSession();
  const [dialog, opener] = useDialog();
  if (!proposals.length) {
    return html`<${Card}
      ><${Empty} icon="git-pull-request" title="No version is proposed">
        ${consumers.length ? `A new one would wait here for ${consumers.join(", ")}.` : html`Versions wait here once the subject has consumers: see <code>corvid schema consumers</code>.`}
      <//><//
    >`;
  }
  /** @param {string} proposal */
  const actions = (proposal) =>
    can("answer-proposals", name) &&
    consumers.includes(`User:${user}`) && [
      button("Reject", "x", opener(Reject, { name, proposal })),
      button(
        "Approve",
        "check",
        () => attempt(() => change("POST schema/approve", { name }, { proposal }), "You have approved it."),
        "primary",
      ),
    ];
  return html`${proposals.map(
    (each) =>
      html`<${Card}
        key=${each.proposal}
        title=${html`By ${each.proposer} <span class="faint">${time(each.ts)}</span> ${state(each.state)}`}
        aside=${actions(each.proposal)}
      >
        ${answers(each)}${shown ? html`<${Differences} name=${name} from="latest" to=${each.proposal} />` : code(each.schema)}
      <//>`,
  )}${dialog}`;
}
