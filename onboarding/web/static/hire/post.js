// One autosave's request. XMLHttpRequest, because fetch cannot report an upload's progress.

import { refreshToken } from "./page.js";

const LONGEST_SILENCE = 30_000;
const page = crypto.getRandomValues(new Uint32Array(2)).join("x");
let number = 0;

// Numbered, so that the server can ignore a request that a later one has overtaken.
const turn = () => `${page} ${++number}`;

// Not multipart, which Safari may send with no body at all.
export function bodyOf(form) {
  refreshToken(form);
  return new URLSearchParams([...new FormData(form)].filter(([, value]) => typeof value === "string"));
}

export function withFile(body, input, file, filename) {
  const multipart = new FormData();
  for (const [name, value] of body) multipart.append(name, value);
  multipart.set(input, file, filename || "upload");
  return multipart;
}

// Resolves to the request, whose status is 0 if no reply came.
export function post(body, onProgress) {
  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    let watchdog;
    const heard = () => {
      clearTimeout(watchdog);
      watchdog = setTimeout(() => request.abort(), LONGEST_SILENCE);
    };
    request.upload.onprogress = (event) => {
      heard();
      onProgress(event.loaded / event.total);
    };
    request.onloadend = () => {
      clearTimeout(watchdog);
      resolve(request);
    };
    request.open("POST", location.href);
    request.responseType = "document";
    request.setRequestHeader("Hire-Autosave", turn());
    request.send(body);
    heard();
  });
}

// A last request, which outlives the page.
export function postOnLeaving(body) {
  fetch(location.href, { method: "POST", body, keepalive: true, headers: { "Hire-Autosave": turn() } }).catch(() => {});
}
