const instruction = document.getElementById("instruction");
const button = document.getElementById("copy");

button.addEventListener("click", async () => {
  // Where the clipboard is out of reach, the text is left selected for copying by hand.
  instruction.select();
  const copied = await navigator.clipboard?.writeText(instruction.value).then(() => true, () => false);
  if (copied) button.textContent = button.dataset.copied;
});

// Reloading must not post again and make a second token.
history.replaceState(null, "", location.pathname);
