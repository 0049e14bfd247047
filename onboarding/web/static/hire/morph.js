// Makes a part of the page like a newly drawn one, keeping the elements that stay, and with them focus and caret.

// A control named "id" would shadow a form's property of that name.
const idOf = (node) => (node.nodeType === Node.ELEMENT_NODE ? node.getAttribute("id") : null);

export function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  for (const { name } of [...old.attributes]) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);

  const staying = new Set([...fresh.childNodes].map(idOf).filter(Boolean));
  let cursor = old.firstChild;
  const removeUpTo = (end) => {
    while (cursor !== end) {
      const gone = cursor;
      cursor = gone.nextSibling;
      gone.remove();
    }
  };
  for (const next of [...fresh.childNodes]) {
    const match = counterpart(next, cursor, staying);
    if (match) {
      removeUpTo(match);
      morph(match, next);
      cursor = match.nextSibling;
    } else {
      old.insertBefore(next, cursor);
    }
  }
  removeUpTo(null);
}

// A node without an id is never looked for beyond an element that stays, which would then be removed.
function counterpart(next, from, staying) {
  for (let node = from; node; node = node.nextSibling) {
    if (node.nodeName === next.nodeName && idOf(node) === idOf(next)) return node;
    if (!idOf(next) && staying.has(idOf(node))) return null;
  }
  return null;
}
