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

// Ticks and notes outlast a correction, a refusal and a look at another case, until they have been sent.
function keptTicks() {
  const kept = JSON.parse(sessionStorage.getItem(`ticks ${ticked.dataset.case}`));
  return kept?.round === ticked.dataset.round ? kept.entered : [];
}

function inputOf([name, value]) {
  return name === "keys" ? document.querySelector(`[name=keys][value="${value}"]`) : ticked.elements[name];
}

function keepTicks() {
  const here = [...new FormData(ticked)].filter(([name]) => /^(keys$|reason-|note-)/.test(name));
  // A page that shows only what changed leaves the other items' ticks alone.
  const entered = [...here, ...keptTicks().filter((entry) => !inputOf(entry))];
  sessionStorage.setItem(`ticks ${ticked.dataset.case}`, JSON.stringify({ round: ticked.dataset.round, entered }));
}

function restoreTicks() {
  for (const [name, value] of keptTicks()) {
    const input = inputOf([name, value]);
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
