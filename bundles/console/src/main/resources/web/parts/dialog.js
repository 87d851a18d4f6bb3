import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Problem } from "../core/api.js";
import { html } from "../core/view.js";
import { Icon, Notice } from "./basics.js";
import { Field, submitted } from "./fields.js";
import { toast } from "./toasts.js";

/** @param {{title: string, look?: string, onClose: () => void, children?: Markup}} props */
export function Dialog({ title, look = "", onClose, children }) {
  const element = useRef(/** @type {HTMLDialogElement | null} */ (null));
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    /** @type {HTMLElement | null | undefined} */ (
      dialog?.querySelector("input:enabled, select:enabled, textarea")
    )?.focus();
    // That gives the focus back to where it was.
    return () => dialog?.close();
  }, []);
  return html`<dialog ref=${element} class=${look} aria-label=${title} onCancel=${onClose}>
    <header>
      <h2>${title}</h2>
      <button type="button" class="quiet" aria-label="Close" onClick=${onClose}><${Icon} name="x" /></button>
    </header>
    <div class="body">${children}</div>
  </dialog>`;
}

/**
 * @typedef {object} FormProps
 * @property {string} verb on its button
 * @property {(values: Record<string, string>) => Promise<unknown>} onSubmit
 * @property {string} [confirm] a name that the user must type first, since something is destroyed
 * @property {() => void} [onCancel]
 * @property {Markup} [children]
 */

/** A form that shows why it was refused, and keeps what was typed. @param {FormProps} props */
export function Form({ verb, onSubmit, confirm, onCancel, children }) {
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState("");
  const [typed, setTyped] = useState("");
  const form = useRef(/** @type {HTMLFormElement | null} */ (null));
  useLayoutEffect(() => setTyped(""), [confirm]);
  useLayoutEffect(
    () => /** @type {HTMLElement | null | undefined} */ (form.current?.querySelector("[autofocus]"))?.focus(),
    [],
  );
  const submit = submitted(async (values) => {
    setBusy(true);
    setProblem("");
    try {
      await onSubmit(values);
    } catch (failure) {
      // The form may have been closed meanwhile.
      if (form.current) setProblem(Problem.of(failure).message);
      else toast(Problem.of(failure).message, "bad");
    }
    setBusy(false);
  });
  /** @param {{currentTarget: HTMLInputElement}} event */
  const confirming = (event) => setTyped(event.currentTarget.value);
  return html`<form ref=${form} onSubmit=${submit}>
    ${children}
    ${confirm !== undefined && html`<${Field} label="Type the name to confirm" name="confirm" hint=${html`<code>${confirm}</code>`} onInput=${confirming} />`}
    ${problem && html`<${Notice} tone="bad">${problem}<//>`}
    <div class="actions">
      ${onCancel && html`<button type="button" onClick=${onCancel}>Cancel</button>`}
      <button
        type="submit"
        class=${confirm === undefined ? "primary" : "danger"}
        disabled=${busy || (confirm !== undefined && typed !== confirm)}
      >
        ${verb}
      </button>
    </div>
  </form>`;
}

/** It closes once its work has given a text that tells what was done. @param {FormProps & {title: string, look?: string, onClose: () => void}} props */
export function FormDialog({ title, look, onClose, onSubmit, ...form }) {
  /** @param {Record<string, string>} values */
  const submit = async (values) => {
    const done = await onSubmit(values);
    if (typeof done === "string") {
      onClose();
      toast(done);
    }
  };
  return html`<${Dialog} title=${title} look=${look} onClose=${onClose}
    ><${Form} ...${form} onSubmit=${submit} onCancel=${onClose}
  /><//>`;
}

/** A page's one open dialog. Its opener takes the component and its properties. */
export function useDialog() {
  const [open, setOpen] = useState(/** @type {Markup} */ (null));
  /** @type {<P extends {onClose: () => void}>(view: (props: P) => Markup, props: Omit<P, "onClose">) => () => void} */
  const opener = (view, props) => () => {
    // Work that ends late must not close a dialog that has opened since.
    /** @type {Markup} */
    const dialog = html`<${view}
      ...${props}
      onClose=${() => setOpen((/** @type {Markup} */ now) => (now === dialog ? null : now))}
    />`;
    setOpen(dialog);
  };
  return /** @type {const} */ ([open, opener]);
}
