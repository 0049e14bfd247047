// Revealing masked values, and the ticks that choose what to return.

const all = (selector) => [...document.querySelectorAll(selector)];

async function reveal(button) {
  const body = new URLSearchParams({
    csrfmiddlewaretoken: document.querySelector("[name=csrfmiddlewaretoken]").value,
    revision: button.dataset.revision,
  });
  const reply = await fetch(button.dataset.reveal, { method: "POST", body }).catch(() => null);
  // The session has ended: reloading leads to the sign-in, and back here.
  if (reply?.redirected) return location.reload();
  if (!reply?.ok) return (button.textContent = button.dataset.failed);
  const value = new DOMParser().parseFromString(await reply.text(), "text/html").querySelector(".value");
  const hadFocus = document.activeElement === button;
  button.closest(".value").replaceWith(value);
  if (hadFocus) value.focus();
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-reveal]");
  if (button) reveal(button);
  if (target.closest("[data-reveal-all]")) all("[data-reveal]").forEach(reveal);
});

const ticked = document.getElementById("ticked");

function showTicks() {
  const ticks = all("[name=keys]:checked");
  for (const input of all(".why > *")) input.disabled = !input.closest(".item").querySelector("[name=keys]").checked;
  for (const button of all("[data-needs-ticks]")) button.disabled = ticks.length === 0;
  for (const button of all("[data-needs-no-ticks]")) button.disabled = ticks.length > 0;
  for (const count of all("[data-tick-count]")) count.textContent = ticks.length || "";
}

// Correcting an answer or being refused reloads the page, which must not cost the reviewer their ticks and notes.
function keepTicks() {
  const entered = [...new FormData(ticked)].filter(([name]) => /^(keys$|reason-|note-)/.test(name));
  sessionStorage.setItem("ticks", JSON.stringify({ round: ticked.dataset.round, entered }));
}

function restoreTicks() {
  const kept = JSON.parse(sessionStorage.getItem("ticks"));
  if (kept?.round !== ticked.dataset.round) return;
  for (const [name, value] of kept.entered) {
    const input = name === "keys" ? document.querySelector(`[name=keys][value="${value}"]`) : ticked.elements[name];
    if (input) Object.assign(input, name === "keys" ? { checked: true } : { value });
  }
}

if (ticked) {
  restoreTicks();
  showTicks();
  document.addEventListener("input", ({ target }) => {
    if (target.form !== ticked) return;
    showTicks();
    keepTicks();
  });
  // Enter in a note, or to pick a Zhuyin candidate, must not send the case back half reviewed.
  for (const input of all("[form=ticked]")) {
    input.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.isComposing || input.matches("select")) return;
      event.preventDefault();
      if (input.name !== "keys") input.closest(".item").querySelector("[name=keys]").focus();
    });
  }
}
