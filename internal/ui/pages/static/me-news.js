// Tells a player what has happened while they were not looking. The log itself is far down the page.
import { inBrowser, ownName } from "./storage.js";

const shownFor = 30_000;

/**
 * An entry's id is its content's mark, and then a count that tells like ones apart.
 * @param {Element} entry
 */
const markOf = (entry) => entry.id.split("-")[1];

/**
 * Counts the entries that have come since the log was last read. Both lists are marks, the newest first. The older list may
 * start with some that were undone since, and either may reach further back.
 * @param {string[]} now
 * @param {string[]} read
 */
function countNew(now, read) {
  for (let changes = 0; changes < now.length + read.length; changes++) {
    for (let added = Math.min(changes, now.length - 1); added >= 0; added--) {
      const kept = read.slice(changes - added);
      if (kept.length > 0 && kept.every((mark, i) => mark === (now[added + i] ?? mark))) return added;
    }
  }
  return now.length;
}

// This is drawn from the log as it stands, so it tells all that a phone has missed, and nothing that was undone.
class OwnNews extends HTMLElement {
  story = /** @type {HTMLElement} */ (document.getElementById("story"));
  name = ownName("story");
  timer = 0;
  /** @type {string[]} */
  read = [];

  connectedCallback() {
    const kept = inBrowser.get(this.name);
    if (kept === null) this.dismiss();
    else this.read = kept.split(" ");
    this.querySelector("button")?.addEventListener("click", () => this.dismiss());
    // Whoever acts has seen it.
    addEventListener("submit", () => this.dismiss());
    new MutationObserver(() => this.show()).observe(this.story, { subtree: true, childList: true });
    // The answers to the player's own taps stand above this, and never over it.
    new ResizeObserver(() => document.body.style.setProperty("--news", `${this.offsetHeight}px`)).observe(this);
    document.addEventListener("visibilitychange", () => this.wait());
    this.show();
  }

  show() {
    const entries = [...this.story.children], holder = /** @type {HTMLElement} */ (this.firstElementChild);
    const fresh = entries.slice(0, countNew(entries.map(markOf), this.read));
    // What was undone counts as unread, in case it is put back.
    if (this.read.length > 0 && fresh.length < entries.length) this.remember(entries.slice(fresh.length));
    const lines = fresh.filter((entry) => entry.matches(".news")).flatMap((entry) => entry.querySelector("p") ?? []);
    if (lines.map((line) => line.outerHTML).join("") === holder.innerHTML) return;
    this.hidden = lines.length === 0;
    holder.replaceChildren(...lines.map((line) => line.cloneNode(true)));
    holder.scrollTop = 0;
    this.wait();
  }

  // Time counts only while someone could be reading.
  wait() {
    clearTimeout(this.timer);
    if (!this.hidden && !document.hidden) this.timer = setTimeout(() => this.dismiss(), shownFor);
  }

  /** @param {Element[]} entries */
  remember(entries) {
    this.read = entries.map(markOf);
    inBrowser.set(this.name, this.read.join(" "));
  }

  dismiss() {
    this.remember([...this.story.children]);
    this.show();
  }
}

// A change of the rules stays up until it is read.
class RulesNews extends HTMLElement {
  static observedAttributes = ["mark"];

  connectedCallback() {
    this.addEventListener("click", ({ target }) => {
      if (!(target instanceof HTMLButtonElement)) return;
      inBrowser.set(ownName("news"), this.getAttribute("mark") ?? "");
      this.attributeChangedCallback();
    });
  }

  // The class is the body's, since a redraw would take one off this element.
  attributeChangedCallback() {
    const mark = this.getAttribute("mark");
    document.body.classList.toggle("new-rules", Boolean(mark) && mark !== inBrowser.get(ownName("news")));
  }
}

customElements.define("own-news", OwnNews);
customElements.define("rules-news", RulesNews);
