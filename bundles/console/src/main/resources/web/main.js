import { render } from "preact";
import { useEffect, useState } from "preact/hooks";
import { currentPage, useAddress } from "./core/address.js";
import { ask, Problem } from "./core/api.js";
import { SessionContext } from "./core/session.js";
import { restoreTheme } from "./core/theme.js";
import { html } from "./core/view.js";
import { Entrance, Login, Setup } from "./pages/login.js";
import { Failure } from "./parts/states.js";
import { Shell } from "./shell/shell.js";

function App() {
  useAddress();
  const [state, setState] = useState(/** @type {{session?: Session, problem?: Problem}} */ ({}));
  useEffect(() => {
    const load = () =>
      ask("GET session").then(
        (session) => setState({ session }),
        (failure) =>
          setState((last) =>
            last.session && Problem.of(failure).status !== 401 ? last : { problem: Problem.of(failure) },
          ),
      );
    const leave = () => setState({ problem: new Problem(401, "") });
    load();
    addEventListener("corvid:changed", load);
    addEventListener("corvid:logged-out", leave);
  }, []);
  if (currentPage() === "setup") return html`<${Setup} />`;
  if (state.session)
    return html`<${SessionContext.Provider} value=${state.session}><${Shell} key=${state.session.user} /><//>`;
  if (state.problem?.status === 401) return html`<${Login} />`;
  return (
    state.problem && html`<${Entrance} title="The console is not ready"><${Failure} problem=${state.problem} /><//>`
  );
}

restoreTheme();
render(html`<${App} />`, document.body);
