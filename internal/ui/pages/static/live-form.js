// A form and its answer, which is worked out again whenever the form or the campaign changes.
//
// The server draws the form from the campaign as it is now. Only what the reader has changed is carried over when it is
// drawn again, or when Back or Reload returns to it. A field that is hidden or folded away counts for nothing.
import { FilePicker } from "./file-picker.js";
import { fieldsIn, find, findAll } from "./find.js";
import { parse } from "./live.js";

/**
 * @typedef {Map<string, string | boolean | import("./file-picker.js").Upload[]>} Edits By the id of a field, a fold or a file picker.
 */

const typingPause = 200;

/** @param {Element} element */
export const isShown = (element) => !element.closest("[hidden]") && !element.parentElement?.closest("details:not([open])");

/** @param {HTMLSelectElement} select */
const firstChoice = (select) => ([...select.options].find((option) => option.defaultSelected) ?? select.options[0])?.value ?? "";

export class LiveForm extends HTMLElement {
  #drawn = "";
  /** @type {Set<string>} The folds that the server drew open. */
  #unfolded = new Set();
  #asking = new AbortController();
  #drawing = new AbortController();
  #pause = 0;

  get form() {
    return find(this, "form[data-live]", HTMLFormElement);
  }

  get result() {
    return find(this, "#result", HTMLElement);
  }

  connectedCallback() {
    this.#noteDrawn(this.form.innerHTML);
    if (history.state instanceof Map) this.#restore(history.state);
    this.form.addEventListener("input", () => this.changed(typingPause));
    // The toggle event would also come from folds that are drawn open.
    this.form.addEventListener("click", ({ target }) => target instanceof Element && target.closest("summary") && this.changed(typingPause));
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.changed();
    });
    document.body.addEventListener("recoup:changed", () => this.redraw());
    this.changed();
  }

  /**
   * The fields that count.
   * @param {string} selector
   */
  shown(selector) {
    return fieldsIn(this.form, selector).filter(isShown);
  }

  /** Shows and hides the parts of the form that depend on others. */
  arrange() {}

  /**
   * Works the answer out, and passes it to show.
   * @param {AbortSignal} signal
   */
  async answer(signal) {
    signal.throwIfAborted();
  }

  /** @param {string} html The folds that the reader has opened stay open. */
  show(html) {
    const open = findAll(this.result, "details[id][open]", HTMLDetailsElement).map((fold) => fold.id);
    this.result.innerHTML = html;
    for (const id of open) document.getElementById(id)?.setAttribute("open", "");
  }

  /** @param {string} textContent */
  say(textContent) {
    this.result.replaceChildren(Object.assign(document.createElement("p"), { className: "panel faint", textContent }));
  }

  cancel() {
    this.#asking.abort();
    this.result.inert = false;
  }

  changed(delay = 0) {
    this.#withdraw();
    this.arrange();
    this.#pause = setTimeout(() => this.#ask(), delay);
  }

  // An old answer's button must not be pressed while a new one is worked out.
  #withdraw() {
    clearTimeout(this.#pause);
    this.#asking.abort();
    this.result.inert = true;
  }

  async #ask() {
    const { signal } = (this.#asking = new AbortController());
    this.#remember();
    const [wrong] = this.shown(":invalid");
    try {
      if (wrong) this.say(`${wrong.labels?.[0]?.firstElementChild?.textContent ?? "A field"}: ${wrong.validationMessage}`);
      else await this.answer(signal);
    } catch {
      if (!signal.aborted) this.say("Recoup did not answer. This page asks again when the connection is back.");
    }
    if (!signal.aborted) this.result.inert = false;
  }

  /** Draws the form again from the campaign, and with `afresh` drops what the reader has changed. */
  async redraw({ afresh = false } = {}) {
    this.#withdraw();
    this.#drawing.abort();
    const { signal } = (this.#drawing = new AbortController());
    if (afresh) this.#draw(this.#drawn, new Map());
    try {
      const fresh = parse(await (await fetch(location.href, { signal })).text()).getElementById(this.form.id);
      if (fresh && fresh.innerHTML !== this.#drawn) this.#draw(fresh.innerHTML, this.#edits());
    } catch {
      // A newer change has taken over, or else asking will say that Recoup cannot be reached.
    }
    if (!signal.aborted) this.changed();
  }

  /**
   * @param {string} html
   * @param {Edits} edits
   */
  #draw(html, edits) {
    const focused = document.activeElement;
    this.form.innerHTML = html;
    this.#noteDrawn(html);
    this.#restore(edits);
    this.arrange();
    if (focused && !focused.isConnected) document.getElementById(focused.id)?.focus({ preventScroll: true });
  }

  /** @param {string} html */
  #noteDrawn(html) {
    this.#drawn = html;
    this.#unfolded = new Set(findAll(this.form, "details[open]", HTMLElement).map((fold) => fold.id));
  }

  #edits() {
    /** @type {Edits} */
    const edits = new Map();
    for (const part of this.form.querySelectorAll("[id]:not([data-address])")) {
      if (part instanceof HTMLDetailsElement && part.open !== this.#unfolded.has(part.id)) edits.set(part.id, part.open);
      else if (part instanceof FilePicker && part.files.length > 0) edits.set(part.id, part.files);
      else if (part instanceof HTMLSelectElement && part.value !== firstChoice(part)) edits.set(part.id, part.value);
      else if (part instanceof HTMLInputElement && part.checked !== part.defaultChecked) edits.set(part.id, part.checked);
      else if (part instanceof HTMLInputElement && part.type !== "checkbox" && part.value !== part.defaultValue) edits.set(part.id, part.value);
    }
    return edits;
  }

  /** @param {Edits} edits */
  #restore(edits) {
    for (const [id, edit] of edits) {
      const part = document.getElementById(id);
      if (part instanceof HTMLDetailsElement) part.open = Boolean(edit);
      else if (part instanceof FilePicker && Array.isArray(edit)) part.files = edit;
      else if (part instanceof HTMLSelectElement && [...part.options].some(({ value }) => value === edit)) part.value = String(edit);
      else if (part instanceof HTMLInputElement) Object.assign(part, typeof edit === "boolean" ? { checked: edit } : { value: edit });
    }
  }

  #remember() {
    try {
      history.replaceState(this.#edits(), "");
    } catch {
      // A browser limits how much it keeps, and how often. The question is asked all the same.
    }
  }
}
