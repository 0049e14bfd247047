// What every page needs.

import { forgetAll, showUnsaved } from "./unsaved.js";

const DOUBLE_TAP = 2000;

// HR signing in from the same browser changes the token under an open page.
export function refreshToken(form) {
  const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];
  if (token) form.querySelector("[name=csrfmiddlewaretoken]").value = token;
}

// A double tap must not sign twice, or make two tokens.
let submittedAt = -Infinity;
addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  refreshToken(event.target);
  if (event.target === document.getElementById("sign-out")) forgetAll();
  if (event.timeStamp - submittedAt < DOUBLE_TAP) event.preventDefault();
  else submittedAt = event.timeStamp;
});

// Enter picks a candidate in Zhuyin and must not submit. Safari ends the composition first, and reports key 229.
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.isComposing || event.keyCode === 229)) event.preventDefault();
});

// A link to a question moves the focus there, and keeps its label in view.
function visit(id) {
  const question = document.getElementById(id);
  if (!question) return false;
  (question.closest(".field") ?? question).scrollIntoView();
  question.focus({ preventScroll: true });
  return true;
}

document.addEventListener("click", (event) => {
  const link = event.target.closest(".problems a[href^='#']");
  if (link && visit(link.hash.slice(1))) event.preventDefault();
});
showUnsaved();
addEventListener("load", () => location.hash && visit(location.hash.slice(1)));
