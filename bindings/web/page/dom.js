// Small elements. A user's text only ever goes in as text nodes.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const button = (label, onclick, className = "") => element("button", { onclick, className }, label);
export const row = (...children) => element("div", { className: "row" }, ...children);
export const heading = (text) => element("h2", {}, text);
export const paragraph = (...children) => element("p", {}, ...children);
export const hint = (text) => element("p", { className: "hint" }, text);

// `choices` are pairs of a value and its label.
export function menu(ariaLabel, choices, value, choose) {
  const made = element("select", { ariaLabel, onchange: () => choose(made.value) });
  made.append(...choices.map(([each, label]) => new Option(label, each, false, each === value)));
  return made;
}

export function checkbox(label, checked, choose) {
  return element("label", {}, element("input", { type: "checkbox", checked, onchange: ({ target }) => choose(target.checked) }), label);
}

export function markPressed(buttons, isPressed) {
  for (const each of buttons) each.setAttribute("aria-pressed", isPressed(each));
}

export function download(name, html) {
  const href = URL.createObjectURL(new Blob([html], { type: "text/html" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
