// What every page needs.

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
addEventListener("load", () => location.hash && visit(location.hash.slice(1)));
