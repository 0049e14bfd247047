// Entries that are not saved yet wait in the browser, one record for each page that was loaded.
// Only the server can open a record: see unsaved.py.

const notice = document.getElementById("unsaved");
const prefix = `baodao-unsaved ${notice?.dataset.case} `;
const own = `${prefix}${location.pathname} ${Date.now()}-${Math.random()}`;
const pathOf = (name) => name.split(" ")[2];
const PURPOSE = new TextEncoder().encode("baodao unsaved entries");
const CURVE = { name: "ECDH", namedCurve: "P-256" };

let sealer;
let version = 0;
let signedOut = false;

// The newest first within a page. A browser may refuse all storage.
function records() {
  try {
    return Object.keys(localStorage).filter((name) => name.startsWith(prefix)).sort().reverse();
  } catch {
    return [];
  }
}

// Resolves to whether it was kept. There is no WebCrypto without HTTPS, and storage may be full or refused.
export async function keep(text, publicKey) {
  const mine = ++version;
  try {
    sealer ??= newSealer(publicKey);
    const { point, key } = await sealer;
    const iv = crypto.getRandomValues(new Uint8Array(12));
    const sealed = await crypto.subtle.encrypt({ name: "AES-GCM", iv }, key, new TextEncoder().encode(text));
    const bytes = [...new Uint8Array(point), ...iv, ...new Uint8Array(sealed)];
    if (mine === version && !signedOut) localStorage.setItem(own, btoa(bytes.map((byte) => String.fromCharCode(byte)).join("")));
    return true;
  } catch {
    return false;
  }
}

async function newSealer(publicKey) {
  const { subtle } = crypto;
  const theirs = await subtle.importKey("raw", Uint8Array.from(atob(publicKey), (letter) => letter.charCodeAt(0)), CURVE, false, []);
  const ours = await subtle.generateKey(CURVE, false, ["deriveKey"]);
  const shared = await subtle.deriveKey({ name: "ECDH", public: theirs }, ours.privateKey, "HKDF", false, ["deriveKey"]);
  const derivation = { name: "HKDF", hash: "SHA-256", salt: new Uint8Array(), info: PURPOSE };
  const key = await subtle.deriveKey(derivation, shared, { name: "AES-GCM", length: 256 }, false, ["encrypt"]);
  return { point: await subtle.exportKey("raw", ours.publicKey), key };
}

// By name: what earlier loads of this page left.
export function leftHere() {
  const names = records().filter((name) => name !== own && pathOf(name) === location.pathname);
  return new Map(names.map((name) => [name, localStorage.getItem(name)]));
}

export function forget(names = [own]) {
  if (names.includes(own)) version++;
  for (const name of records()) if (names.includes(name)) localStorage.removeItem(name);
  showUnsaved();
}

export function forgetAll() {
  signedOut = true;
  forget(records());
}

// Points to the records that this page does not take back by itself.
export function showUnsaved() {
  if (!notice) return;
  const { proof, open } = notice.dataset;
  const recovers = document.querySelector("[data-trusted]") !== null;
  const waiting = records().filter((name) => name !== own && !(recovers && pathOf(name) === location.pathname));
  const next = waiting.map(pathOf).find((path) => open && path.startsWith(open));
  const link = notice.querySelector("a");
  notice.hidden = !waiting.length || location.pathname === proof;
  link.hidden = !next;
  link.href = `${proof}?${new URLSearchParams({ next })}`;
  notice.querySelector("button").onclick = () => forget(waiting);
}
