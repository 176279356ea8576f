// <live-panel> holds something that the server draws, and keeps it in step with the campaign.
// A <form data-redraws> in it is the query for each drawing. While one with data-plans is being drawn, nothing can be played.
import { tell } from "./commands.js";
import { draftOf, fillIn } from "./drafts.js";
import { morph, parse } from "./live.js";
import { withPatience } from "./patience.js";
import { inBrowser, ownName } from "./storage.js";

const unanswered = '<p class="refusal" role="alert">the table did not answer: check the connection and try again</p>';
const giveUpAfter = 20_000, retryAfter = 1000;
// The rows are drawn first. A panel that takes work waits longer, in case more changes are coming.
const afterTheRows = 30, afterALull = 150;

/** @type {Map<string, import("./drafts.js").Draft>} */
const drafts = new Map();
/** @type {Map<string, string>} What each address's form for drawing held when it was left. */
const queries = new Map();

/**
 * @param {string} address
 * @param {string} query
 */
const withQuery = (address, query) => (query ? `${address}${address.includes("?") ? "&" : "?"}${query}` : address);

/** @param {Element | null | undefined} control */
export function enter(control) {
  if (control instanceof HTMLElement) control.focus();
  // Typing then replaces what the field came with.
  if (control instanceof HTMLInputElement) control.select();
}

export class LivePanel extends HTMLElement {
  /** What is on show, or "". */
  address = "";
  /** A panel that came by POST, such as an invitation, cannot be asked for again. */
  #once = false;
  /** @type {AbortController | undefined} */
  #showing;
  /** @type {AbortController | undefined} */
  #drawing;
  #timer = 0;
  /** How many watches, or the like, have been asked for and not drawn yet. */
  #more = 0;

  connectedCallback() {
    document.body.addEventListener("recoup:changed", () => this.#later(this.hasAttribute("patient") ? afterALull : afterTheRows));
    this.addEventListener("input", ({ target }) => this.#source?.contains(/** @type {Node} */ (target)) && this.#ask());
    this.addEventListener("submit", (event) => event.target === this.#source && event.preventDefault());
    this.addEventListener("click", ({ target }) => {
      const button = /** @type {Element} */ (target).closest("button");
      if (button?.name === "more") this.#ask(Number(button.value));
    });
    this.address = this.getAttribute("src") ?? "";
    this.#later(0);
  }

  /** @returns {HTMLFormElement | null} */
  get #source() {
    return this.querySelector("form[data-redraws]");
  }

  /** Reports whether something that was asked for by show has still to come. */
  get isComing() {
    return this.#showing !== undefined;
  }

  get #query() {
    const fields = this.#source && /** @type {string[][]} */ ([.../** @type {Iterable<unknown>} */ (new FormData(this.#source))]);
    return fields ? String(new URLSearchParams(fields)) : "";
  }

  get #draftKey() {
    return this.firstElementChild?.getAttribute("data-draft") ?? this.address;
  }

  /**
   * Shows something else, as it was left if it was shown before. Reports whether it came.
   * @param {string} address
   * @param {{post?: boolean, remember?: string}} how remember names a query that the browser has kept from the last time.
   */
  async show(address, { post = false, remember } = {}) {
    this.#showing?.abort();
    const request = (this.#showing = withPatience(giveUpAfter));
    const query = address === this.address && this.#query ? `${this.#query}&more=0` : queries.get(address) ?? (remember && inBrowser.get(ownName(remember)));
    const html = await this.#fetch(withQuery(address, query || ""), request, post);
    if (request !== this.#showing) return false;
    this.#showing = undefined;
    if (html === undefined) tell(unanswered);
    else {
      this.leave();
      [this.address, this.#once, this.innerHTML, this.scrollTop] = [address, post, html, 0];
      fillIn(this, drafts.get(this.#draftKey));
      this.dispatchEvent(new Event("recoup:shown", { bubbles: true }));
    }
    return html !== undefined;
  }

  /**
   * Empties the panel, and keeps what was typed for the next time.
   * @param {{done?: boolean}} how Once its command is done, there is nothing to keep.
   */
  leave({ done = false } = {}) {
    this.#showing?.abort();
    this.#drawing?.abort();
    clearTimeout(this.#timer);
    drafts.set(this.#draftKey, draftOf(this));
    if (this.#source?.querySelector("[data-typed]") || this.#source?.hasAttribute("data-typed") || queries.has(this.address)) {
      queries.set(this.address, `${this.#query}&more=${this.#more}`);
    }
    if (done) queries.delete(this.address);
    [this.address, this.#more, this.#showing, this.#drawing] = ["", 0, undefined, undefined];
    this.replaceChildren();
  }

  /**
   * @param {string} address
   * @param {AbortController} request
   */
  async #fetch(address, { signal }, post = false) {
    try {
      const answer = await fetch(address, { signal, method: post ? "POST" : "GET" });
      return answer.ok ? await answer.text() : undefined;
    } catch {
      return undefined;
    }
  }

  /** @param {number} wait */
  #later(wait) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#draw(), wait);
  }

  #ask(more = 0) {
    this.#more += more;
    this.#source?.setAttribute("data-typed", "");
    // Until it is drawn, these would play the plan as it was before.
    if (this.#source?.hasAttribute("data-plans")) {
      for (const button of this.querySelectorAll("[data-command] button")) button.setAttribute("disabled", "");
    }
    this.#draw();
  }

  async #draw() {
    if (!this.address || this.#once) return;
    // A panel that is out of sight is drawn when it comes back, and must not flash what it held.
    if (this.getClientRects().length === 0) {
      if (this.hasAttribute("src")) this.replaceChildren();
      return;
    }
    this.#drawing?.abort();
    const request = (this.#drawing = withPatience(giveUpAfter)), source = this.#source;
    const html = await this.#fetch(withQuery(this.address, source ? `${this.#query}&more=${this.#more}` : ""), request);
    if (request !== this.#drawing) return;
    if (html === undefined) return this.#later(retryAfter);
    this.#more = 0;
    const fresh = parse(html).firstElementChild, draft = draftOf(this);
    // The focus stays where the GM has put it.
    for (const field of fresh?.querySelectorAll("[autofocus]") ?? []) field.removeAttribute("autofocus");
    // A morph compares with the last drawing, which may be older than what a field shows.
    for (const field of source?.querySelectorAll("input") ?? []) if (field.hasAttribute("value")) field.defaultValue = field.value;
    if (fresh && fresh.id === this.firstElementChild?.id && fresh.tagName === this.firstElementChild.tagName) {
      await morph(this.firstElementChild, fresh.outerHTML);
    } else this.replaceChildren(fresh ?? "");
    fillIn(this, draft);
    if (source?.dataset.remember) inBrowser.set(ownName(source.dataset.remember), this.#query);
  }
}

customElements.define("live-panel", LivePanel);
