// When a page of questions saves. Without this script it is an ordinary form.

import { Autosave } from "./autosave.js";
import { isTyped, was } from "./entries.js";
import { showUpload } from "./feedback.js";
import { shrink } from "./shrink.js";

const LONGEST_PRESS = 1500;

const form = document.getElementById("questions");
const autosave = new Autosave(form);

// A pause is no sign that an answer is whole, so typing is saved only when the hire leaves the input.
// The browser's autofill writes whole answers, into inputs that the hire is not in.
const typed = (input) => (input === document.activeElement ? autosave.typed(input.name) : autosave.entered(input.name));

// Safari leaves the focus, and with it a composition, in the input when a button or a link is tapped.
const leaveInput = () => isTyped(document.activeElement) && document.activeElement.blur();

form.addEventListener("compositionstart", () => (autosave.composing = true));
form.addEventListener("compositionend", ({ target }) => {
  autosave.composing = false;
  typed(target);
  autosave.save();
});
form.addEventListener("input", ({ target }) => isTyped(target) && typed(target));
form.addEventListener("focusout", ({ target }) => {
  autosave.composing = false;
  // Switching to another app, to look a number up, is not leaving the input.
  if (autosave.typing.has(target.name) && document.activeElement !== target) autosave.entered(target.name);
});

form.addEventListener("change", ({ target }) => {
  if (target.type === "file") upload(target);
  else if (!isTyped(target)) autosave.entered(target.name);
});

// Only a script can post each file by itself, so only with one can several be chosen at once.
form.addEventListener("click", ({ target }) => target.matches("[data-several]") && (target.multiple = true));

function upload(input) {
  const { key, add } = input.dataset;
  const maxBytes = Number(form.getAttribute("data-max-bytes"));
  let file = Promise.resolve();
  [...input.files].forEach((chosen, index) => {
    // One after another, since a phone has no room to decode many photos at once.
    file = file.then(() => shrink(chosen, maxBytes));
    showUpload(key);
    const name = index || add !== undefined ? `add:${key}` : key;
    autosave.add({ key, name, file, filename: chosen.name, oneOfMany: input.files.length > 1, seen: was(form, key).value });
  });
  // So that choosing the same file again is a change.
  input.value = "";
}

document.addEventListener("submit", (event) => {
  leaveInput();
  if (event.target === form) {
    event.preventDefault();
    autosave.add({ action: event.submitter?.value ?? "continue" });
  } else if (autosave.unsaved && !autosave.stalled) {
    event.preventDefault();
    autosave.finish(() => event.target.requestSubmit(event.submitter));
  }
});

document.addEventListener("click", (event) => {
  if (event.target.closest("#troubles button")) autosave.save();
  const link = event.target.closest("a[href^='/']");
  if (link) leaveInput();
  if (link && autosave.unsaved && !autosave.stalled && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    autosave.finish(() => location.assign(link.href));
  }
});

document.addEventListener("pointerdown", () => {
  autosave.released = new Promise((resolve) => {
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => setTimeout(resolve, 50), { once: true });
    // A select's list swallows the release.
    setTimeout(resolve, LONGEST_PRESS);
  });
});

addEventListener("online", () => autosave.save());
document.addEventListener("visibilitychange", () => autosave.save());
addEventListener("pagehide", () => autosave.saveOnLeaving());
addEventListener("beforeunload", (event) => {
  autosave.save();
  if (autosave.atRisk) event.preventDefault();
});

autosave.recover();
