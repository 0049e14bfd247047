// The code is mailed after the page is drawn. This follows it until it has been sent or refused.

const PAUSE = 2000;
const shown = document.getElementById("delivery");

while (shown?.dataset.state === "queued") {
  await new Promise((resolve) => setTimeout(resolve, PAUSE));
  const html = await fetch(location.href).then((reply) => reply.text()).catch(() => null);
  if (html === null) continue;
  const fresh = new DOMParser().parseFromString(html, "text/html").getElementById("delivery");
  if (!fresh) break;
  shown.dataset.state = fresh.dataset.state;
  if (fresh.textContent !== shown.textContent) shown.replaceChildren(...fresh.childNodes);
}
