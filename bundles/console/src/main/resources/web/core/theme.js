const KEY = "corvid-theme";

/** @param {string | null} theme */
function apply(theme) {
  document.documentElement.style.colorScheme = theme ?? "";
  dispatchEvent(new Event("corvid:theme"));
}

/** Until the user chooses, the system does. */
export function restoreTheme() {
  apply(localStorage.getItem(KEY));
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => apply(localStorage.getItem(KEY)));
}

export function switchTheme() {
  const dark =
    (localStorage.getItem(KEY) ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "")) === "dark";
  localStorage.setItem(KEY, dark ? "light" : "dark");
  apply(localStorage.getItem(KEY));
}
