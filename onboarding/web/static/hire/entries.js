// What the hire has entered, and redrawing the form around it. The server's side of this is entries.py.

import { morph } from "./morph.js";

const INPUTS = "select, input:not([type=hidden], [type=file])";
const isPicked = (input) => input.type === "radio" || input.type === "checkbox";
const was = (form, name) => form.querySelector(`[name="was:${name}"]`);
// No input can hold this, so whatever it does hold counts as a change.
const UNKNOWN = "\t";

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

// A request that got no reply may have been saved all the same, so going back to the old value is a change too.
export function doubt(form, sent) {
  for (const [name, value] of sent) {
    const drawn = was(form, name);
    const suggested = form.querySelector(`[name="suggested:${name}"]`)?.value;
    if (drawn && value !== drawn.value && value !== suggested) drawn.value = UNKNOWN;
  }
}

// `sent` is what the form held when the request left. Whatever was entered since then stays, and so does
// the entry under the caret: it is tidied only once the hire leaves it.
export function redraw(form, fresh, sent) {
  const values = entered(fresh);
  const focused = document.activeElement;
  for (const [name, value] of entered(form)) {
    const beingTyped = isTyped(focused) && focused.name === name && value !== was(form, name).value;
    if (value !== sent.get(name) || beingTyped) values.set(name, value);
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
