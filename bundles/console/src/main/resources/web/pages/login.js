import { go, link } from "../core/address.js";
import { change, Problem, useAnswer } from "../core/api.js";
import { html } from "../core/view.js";
import { Notice } from "../parts/basics.js";
import { Form } from "../parts/dialog.js";
import { Field } from "../parts/fields.js";
import { loaded } from "../parts/states.js";

/** @param {{title: string, children?: Markup}} props */
export function Entrance({ title, children }) {
  return html`<main class="entrance">
    <img src="/console/mark.svg" alt="" />
    <h1>${title}</h1>
    <div class="card">${children}</div>
  </main>`;
}

async function logInAtListener() {
  await change("POST login/listener").catch((failure) => {
    const problem = Problem.of(failure);
    throw problem.message.startsWith("This needs")
      ? new Problem(problem.status, "Your browser offered no certificate or Kerberos ticket that this node accepts.")
      : problem;
  });
}

export function Login() {
  /** @param {Record<string, string>} values */
  const logIn = (values) => change("POST login", {}, values);
  return html`<${Entrance} title="Log in to Corvid">
    ${loaded(
      useAnswer("GET login"),
      (ways) =>
        html` ${ways.invited && html`<${Notice} tone="accent">There is no user yet. Open the link that the node printed when it started.<//>`}
        ${
          ways.password &&
          html`<${Form} verb="Log in" onSubmit=${logIn}>
            <${Field} label="Name" name="name" autocomplete="username" autofocus required />
            <${Field} label="Password" name="password" type="password" autocomplete="current-password" required />
          <//>`
        }
        ${ways.password && ways.listener && html`<p class="or">or</p>`}
        ${ways.listener && html`<${Form} verb="Use a certificate or Kerberos" onSubmit=${logInAtListener} />`}
        ${!ways.password && !ways.listener && html`<${Notice}>Nobody can log in here, since a password would cross the network in clear. Give the node's HTTP listener TLS.<//>`}`,
    )}
  <//>`;
}

export function Setup() {
  /** @param {Record<string, string>} values */
  const create = async ({ name, password, again }) => {
    if (password !== again) throw new Problem(400, "The two passwords differ.");
    await change("POST setup", {}, { name, password, token: location.hash.slice(1) });
    go(link(""), true);
  };
  return html`<${Entrance} title="Make the first administrator">
    <${Form} verb="Create and log in" onSubmit=${create}>
      <${Field} label="Name" name="name" autocomplete="username" autofocus required />
      <${Field}
        label="Password"
        name="password"
        type="password"
        autocomplete="new-password"
        minlength="8"
        hint="At least 8 characters."
        required
      />
      <${Field} label="The same again" name="again" type="password" autocomplete="new-password" required />
    <//>
  <//>`;
}
