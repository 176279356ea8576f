// <live-preview> shows what its form would do, as it is filled in. Only the server knows that, so it asks for a dry run.
// With needs="ID ID" it asks as soon as one of those fields is filled, and with needs="" at once.
import { commandOf, outcomeOf } from "./commands.js";

const drawnWithin = 1000;

/** @param {HTMLFormElement} form */
async function dryRun(form) {
  const command = await commandOf(form);
  if (command.blow === "") return "";
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(command) };
  return fetch("/table/preview", request).then((answer) => (answer.ok ? answer.text() : "")).catch(() => "");
}

class LivePreview extends HTMLElement {
  #asking = false;
  /** Counts the changes, so that an answer to an older state of the form is not shown. */
  #version = 0;

  connectedCallback() {
    this.setAttribute("aria-live", "polite");
    if (this.hasAttribute("needs")) this.refresh();
  }

  clear() {
    this.#version++;
    this.replaceChildren();
  }

  /**
   * Shows in the row the number that this preview promised, so that Enter need not wait for the disk or the network.
   * The row's next drawing takes it away.
   * @param {HTMLFormElement} form It has just been sent.
   */
  async foretell(form) {
    const { from, to } = /** @type {HTMLElement | null} */ (this.querySelector("[data-to]"))?.dataset ?? {};
    const points = form.closest("article")?.querySelector(".health .points");
    if (this.#asking || !to || !points || points.querySelector("b")?.textContent !== from) return;
    points.setAttribute("data-unsaved", to);
    // A blow that is saved but leaves the row as it was, after all, brings no drawing of it.
    if (await outcomeOf(form)) await new Promise((resolve) => setTimeout(resolve, drawnWithin));
    if (!form.hasAttribute("aria-busy")) points.removeAttribute("data-unsaved");
  }

  /** @param {HTMLFormElement} form */
  #isReady(form) {
    const needs = this.getAttribute("needs");
    const filled = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (document.getElementById(id)).value.trim();
    return form.matches(":valid") && !form.hasAttribute("aria-busy") && (!needs || needs.split(" ").some(filled));
  }

  // One question goes at a time, so that a quick typist's Enter never waits behind a queue of them.
  async refresh() {
    const form = this.closest("form"), version = ++this.#version;
    if (this.#asking || !form) return;
    if (!this.#isReady(form)) return this.replaceChildren();
    this.#asking = true;
    this.setAttribute("aria-busy", "true");
    const html = await dryRun(form);
    this.#asking = false;
    this.removeAttribute("aria-busy");
    if (version !== this.#version) {
      if (form.querySelector("[data-typed]") || this.hasAttribute("needs")) this.refresh();
      return;
    }
    this.innerHTML = html;
    // Half a word is no alarm.
    this.querySelector(".refusal")?.removeAttribute("role");
    this.classList.toggle("above", form.getBoundingClientRect().bottom + this.offsetHeight > innerHeight - 24);
  }
}

customElements.define("live-preview", LivePreview);

/** @param {Event} event */
const previewOf = ({ target }) => /** @type {LivePreview | null | undefined} */ (/** @type {Element} */ (target).closest("form")?.querySelector("live-preview"));

addEventListener("input", (event) => previewOf(event)?.refresh());
addEventListener("submit", (event) => {
  previewOf(event)?.foretell(/** @type {HTMLFormElement} */ (event.target));
  previewOf(event)?.clear();
});
document.body.addEventListener("recoup:changed", () => {
  for (const preview of document.querySelectorAll("live-preview:not(:empty)")) /** @type {LivePreview} */ (preview).refresh();
});
