// Telling the hire how saving goes. Every word comes from the page, in its language.

const byId = (id) => document.getElementById(id);

// "saving", "saved", or "" for neither.
export function showState(state) {
  const line = byId("save-state");
  line.textContent = line.dataset[state] ?? "";
  line.dataset.state = state;
}

// "offline", "ended", "upload", or "" for none.
export function showTrouble(kind) {
  for (const banner of document.querySelectorAll(".banners p")) banner.hidden = banner.id !== `trouble-${kind}`;
}

// Without a fraction, the upload is being prepared or is waiting.
export function showUpload(key, fraction) {
  const bar = byId(`f-${key}-progress`);
  if (!bar) return;
  bar.hidden = false;
  if (fraction < 1) bar.value = fraction;
  else bar.removeAttribute("value");
}

export function hideUpload(key) {
  byId(`f-${key}-progress`)?.setAttribute("hidden", "");
}

export const messagesIn = (form) => [...form.querySelectorAll(".error, [data-announce]")].map((line) => line.textContent);

export function announce(messages) {
  if (messages.length) byId("announcer").textContent = messages.join(" ");
}

// Where the focus goes after a button whose value is `action`.
export function focusAfter(action) {
  const [verb, key] = action.split(" ");
  if (verb === "continue") byId("problems")?.focus();
  if (verb === "letter") document.querySelector("[aria-invalid]")?.focus();
  if (verb === "add") [...byId(`f-${key}`).querySelectorAll(".row")].at(-1).querySelector("select, input:not([type=hidden])").focus();
  if (verb === "remove") (byId(`f-${key}-add`) ?? byId(`f-${key}`))?.focus();
}
