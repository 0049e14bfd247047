// When a page of questions saves. Without this script it is an ordinary form.

import { Autosave } from "./autosave.js";
import { isTyped } from "./entries.js";
import { showUpload } from "./feedback.js";
import { shrink } from "./shrink.js";

const PAUSE_IN_TYPING = 1200;
const LONGEST_PRESS = 1500;

const form = document.getElementById("questions");
const autosave = new Autosave(form);
let pause;

function typed(input) {
  autosave.typing = input;
  autosave.edited();
  clearTimeout(pause);
  pause = setTimeout(() => autosave.save(), PAUSE_IN_TYPING);
}

function saveNow() {
  clearTimeout(pause);
  autosave.typing = null;
  autosave.edited();
  autosave.save();
}

form.addEventListener("compositionstart", () => (autosave.composing = true));
form.addEventListener("compositionend", ({ target }) => {
  autosave.composing = false;
  typed(target);
});
form.addEventListener("input", ({ target }) => isTyped(target) && typed(target));
form.addEventListener("focusout", ({ target }) => {
  autosave.composing = false;
  // Switching to another app, to look a number up, is not leaving the input.
  if (target === autosave.typing && document.activeElement !== target) saveNow();
});

form.addEventListener("change", ({ target }) => {
  if (target.type === "file") upload(target);
  else if (!isTyped(target)) saveNow();
});

function upload(input) {
  const [file] = input.files;
  if (!file) return;
  const { key } = input.dataset;
  showUpload(key);
  autosave.add({ key, file: shrink(file, Number(form.getAttribute("data-max-bytes"))) });
  // So that choosing the same file again is a change.
  input.value = "";
}

document.addEventListener("submit", (event) => {
  if (event.target === form) {
    event.preventDefault();
    // Safari leaves the focus, and so the composition, in the input when a button is tapped.
    if (autosave.composing) document.activeElement.blur();
    autosave.add({ action: event.submitter?.value ?? "continue" });
  } else if (autosave.unsaved && !autosave.stalled) {
    event.preventDefault();
    autosave.finish(() => event.target.requestSubmit(event.submitter));
  }
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='/']");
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
  if (!autosave.unsaved) return;
  autosave.save();
  event.preventDefault();
});
