// The response goes to the browser's downloads, so the page asks separately how far it has got.
const BLANK_KEY = "00000000-0000-0000-0000-000000000000";

// crypto.randomUUID() is missing on plain HTTP.
const newKey = () => BLANK_KEY.replace(/0/g, () => (crypto.getRandomValues(new Uint8Array(1))[0] % 16).toString(16));

async function follow(form, key) {
  if (form.elements.key.value !== key) return;
  try {
    const response = await fetch(form.dataset.progressUrl.replace(BLANK_KEY, key));
    const { running, done, total, message } = await response.json();
    const status = form.querySelector(".status");
    Object.assign(status.querySelector("progress"), { max: total, value: done });
    status.querySelector("p").textContent = message;
    status.hidden = false;
    if (!running) return;
  } catch {
    // The next try may get through.
  }
  setTimeout(follow, 1000, form, key);
}

// Otherwise Download would give the list that is shown, and not the one that the filters seem to ask for.
document.getElementById("filters").addEventListener("input", () => document.getElementById("preview")?.remove());

for (const form of document.querySelectorAll("[data-progress-url]")) {
  form.addEventListener("submit", () => {
    form.elements.key.value = newKey();
    document.querySelector("[role=alert]")?.remove();
    setTimeout(follow, 300, form, form.elements.key.value);
  });
}
