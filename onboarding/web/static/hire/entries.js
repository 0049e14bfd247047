// What the hire has entered, and redrawing the form around it. The server's side of this is entries.py.

import { morph } from "./morph.js";

const INPUTS = "select, input:not([type=hidden], [type=file])";
const isPicked = (input) => input.type === "radio" || input.type === "checkbox";
const named = (form, name) => [...form.querySelectorAll(`[name="${name}"]`)];
export const was = (form, name) => named(form, `was:${name}`)[0];

export const isTyped = (element) => element?.tagName === "INPUT" && ["text", "tel"].includes(element.type);

// By name: what each question holds.
export function entered(form) {
  const values = new Map();
  for (const input of form.querySelectorAll(INPUTS)) {
    const earlier = values.get(input.name) ?? "";
    if (!isPicked(input)) values.set(input.name, input.value);
    else values.set(input.name, input.checked ? [earlier, input.value].filter(Boolean).join("\t") : earlier);
  }
  return values;
}

// By name: the entries that are not known to be stored.
export function changes(form) {
  const isChange = ([name, value]) => {
    const drawn = [was(form, name), ...named(form, `suggested:${name}`)];
    return drawn[0] && (named(form, `sent:${name}`).length || drawn.every((input) => input.value !== value));
  };
  return new Map([...entered(form)].filter(isChange));
}

// A request may be saved although no reply comes, so the next one says what was sent. A reply draws these away.
export function noteSent(form, values) {
  for (const [key, value] of values) {
    const name = `sent:${key}`;
    if (named(form, name).some((input) => input.value === value)) continue;
    form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  }
}

// `sent` is what the form held when the request left. Whatever was entered since then stays.
export function redraw(form, fresh, sent) {
  const values = entered(fresh);
  const focused = document.activeElement;
  for (const [name, value] of entered(form)) {
    if (value === sent.get(name)) continue;
    values.set(name, value);
    // If the request did not change this answer, a new one came from elsewhere, and the entry keeps it from being seen.
    const [seen, stored] = [was(form, name), was(fresh, name)];
    if (stored && stored.value !== seen.value && !named(form, `sent:${name}`).length) {
      stored.value = seen.value;
      fresh.querySelector("#revision").value = "";
    }
  }
  const top = form.contains(focused) ? focused.getBoundingClientRect().top : null;
  morph(form, fresh);
  for (const input of form.querySelectorAll(INPUTS)) {
    const value = values.get(input.name);
    if (isPicked(input)) input.checked = value.split("\t").includes(input.value);
    else if (input.value !== value) input.value = value;
  }
  // A message that comes or goes above must not move what the hire is working on.
  if (top !== null && focused.isConnected) scrollBy(0, focused.getBoundingClientRect().top - top);
}
