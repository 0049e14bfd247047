// Saves one request at a time, so replies cannot cross, and keeps trying until each is through.
// The server decides what is valid and which questions apply; its reply is the page as it now stands.

import { doubt, entered, redraw } from "./entries.js";
import { announce, focusAfter, hideUpload, messagesIn, showState, showTrouble, showUpload } from "./feedback.js";
import { morph } from "./morph.js";
import { bodyOf, post, postOnLeaving } from "./post.js";

const LONGEST_WAIT = 15_000;
const MOST_UPLOAD_FAILURES = 3;
const LEAVING = ["continue", "letter"];

export class Autosave {
  composing = false;
  // The input that has unfinished typing in it. Its error is not shown yet.
  typing = null;
  // Resolves when no finger or mouse button is down.
  released = Promise.resolve();
  stalled = false;

  // Each is {action} for a button, {key, file} for an upload, or {} for the entries alone.
  #jobs = [];
  #edited = false;
  #running = false;
  #failures = 0;
  #wake = () => {};
  #afterwards = null;

  constructor(form) {
    this.form = form;
  }

  get unsaved() {
    return this.#edited || this.#jobs.length > 0;
  }

  edited() {
    this.#edited = true;
    // A request that is on its way is still "saving".
    if (!this.#running) showState("");
  }

  add(job) {
    if (!job.action || !this.#jobs.some(({ action }) => action === job.action)) this.#jobs.push(job);
    this.save();
  }

  // Leave the page by calling `leave`, once everything is saved.
  finish(leave) {
    this.#afterwards = leave;
    this.save();
  }

  saveOnLeaving() {
    if (this.unsaved && !this.composing) postOnLeaving(bodyOf(this.form));
  }

  async save() {
    this.#wake();
    if (this.#running) return;
    this.#running = true;
    try {
      while (this.unsaved && !this.composing) {
        if (!this.#jobs.length) this.#jobs.push({});
        await this.#attempt(this.#jobs[0]);
      }
    } finally {
      this.#running = false;
    }
    if (!this.unsaved) {
      const leave = this.#afterwards;
      this.#afterwards = null;
      leave?.();
    }
  }

  async #attempt(job) {
    if (!this.stalled) showState("saving");
    const file = await job.file;
    if (this.composing) return;
    const sent = entered(this.form);
    const body = bodyOf(this.form);
    if (job.action) body.set("page:do", job.action);
    else if (this.typing) body.set("page:typing", this.typing.name);
    if (file) body.set(job.key, file, "upload");
    this.#edited = false;

    const reply = await post(body, (fraction) => file && showUpload(job.key, fraction));
    const fresh = reply.status === 200 && reply.response?.getElementById("questions");
    if (!fresh && reply.status !== 204) {
      doubt(this.form, sent);
      return this.#failed(job, reply.status);
    }
    this.#failures = 0;
    if (this.stalled || job.file) showTrouble("");
    this.stalled = false;
    if (fresh) await this.#show(reply.response, sent, job);
    this.#jobs.shift();
    showState(this.unsaved || this.form.querySelector(".faulty") ? "" : "saved");

    const destination = reply.getResponseHeader("Hire-Location");
    if (destination) this.#afterwards = () => location.assign(destination);
    // An ordinary post is carried through the page that asks for the code.
    if (reply.getResponseHeader("Hire-Code-Needed")) this.#afterwards = () => HTMLFormElement.prototype.submit.call(this.form);
  }

  async #show(page, sent, job) {
    // Moving a button between press and release would swallow the click.
    await this.released;
    const before = messagesIn(this.form);
    const position = document.getElementById("position");
    if (position) morph(position, page.getElementById("position"));
    redraw(this.form, page.getElementById("questions"), sent);
    for (const waiting of this.#jobs.slice(1)) if (waiting.file) showUpload(waiting.key);
    if (job.action) focusAfter(job.action);
    else announce(messagesIn(this.form).filter((message) => job.file || !before.includes(message)));
  }

  async #failed(job, status) {
    this.#failures++;
    showState("");
    const ended = status === 403 || status === 409;
    // A file that the server keeps refusing must not hold up the answers behind it.
    if (job.file && status && !ended && (status === 413 || this.#failures >= MOST_UPLOAD_FAILURES)) {
      this.#jobs.shift();
      this.#edited = true;
      hideUpload(job.key);
      this.stalled = false;
      showTrouble("upload");
      return;
    }
    this.stalled = true;
    // By the time the connection is back, the hire may be typing again, and must not be taken off the page.
    this.#afterwards = null;
    for (const waiting of this.#jobs) if (LEAVING.includes(waiting.action)) delete waiting.action;
    showTrouble(ended ? "ended" : "offline");
    await new Promise((resolve) => {
      this.#wake = resolve;
      setTimeout(resolve, Math.min(500 * 2 ** this.#failures, LONGEST_WAIT));
    });
  }
}
