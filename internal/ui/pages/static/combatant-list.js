// <combatant-list> holds the GM's rows or cards, and knows who is selected and who is ticked. That is the browser's business alone.
// It sends recoup:selected when either may have changed. The detail is why: "look", "ticks", "turn" or "".
import { submit } from "./commands.js";
import { enter } from "./live-panel.js";

/** @param {Element} row */
const idOf = (row) => row.id.slice("card-".length);

/** @param {EventTarget | null} target */
export const isTyping = (target) => target instanceof Element && target.matches("input:not([type=checkbox], [type=radio]), select, textarea");

export class CombatantList extends HTMLElement {
  /** The id of the one that the GM last chose, or "" for whoever has the turn. */
  #chosen = "";
  /** @type {Set<string>} */
  #ticked = new Set();
  #turn = "";
  /** @type {Element | null} The row of whomever a blow is being typed for. */
  #struck = null;
  /** @type {WeakSet<EventTarget>} The boxes that have not been touched since they were sent. */
  #sent = new WeakSet();

  connectedCallback() {
    this.addEventListener("click", ({ target }) => {
      const part = /** @type {Element} */ (target), row = part.closest("article");
      if (row && (part.closest(".name") || !part.closest("button, form, label"))) this.select(row, "look");
      // A blow that was refused, or is on its way, stays in its box. The next must replace it and not grow onto it.
      if (this.#sent.delete(part)) enter(part);
    });
    this.addEventListener("focusin", ({ target }) => {
      const box = /** @type {HTMLInputElement} */ (target);
      if (box.name === "blow") this.select(/** @type {Element} */ (box.closest("article")), "");
    });
    this.addEventListener("change", ({ target }) => {
      if (target instanceof HTMLSelectElement && target.form) submit(target.form);
      else if (target instanceof HTMLInputElement && target.type === "checkbox") this.#tick(/** @type {Element} */ (target.closest("article")));
    });
    // The letters are free again for N and the rest, and a digit comes back to the same box.
    this.addEventListener("submit", ({ target }) => {
      const box = /** @type {HTMLFormElement} */ (target).querySelector("input[name=blow]");
      if (!(box instanceof HTMLInputElement)) return;
      this.#sent.add(box);
      box.blur();
    });
    addEventListener("input", ({ target }) => {
      if (!(target instanceof HTMLInputElement) || target.name !== "blow") return;
      this.#sent.delete(target);
      this.#struck = this.selected;
    });
    addEventListener("submit", () => (this.#struck = null));
    addEventListener("keydown", (event) => this.#hear(event));
    document.body.addEventListener("recoup:drawn", (event) => /** @type {CustomEvent} */ (event).detail === "situation" && this.#followTurn());
    document.body.addEventListener("recoup:changed", () => this.#mark());
    this.#followTurn();
  }

  /** @returns {Element | null} */
  get selected() {
    const find = (/** @type {string} */ id) => (id ? document.getElementById(`card-${id}`) : null);
    return find(this.#chosen) ?? find(this.#turn) ?? this.firstElementChild;
  }

  /** The ids of those whom the side pane is about. */
  get subjects() {
    const ticked = [...this.children].map(idOf).filter((id) => this.#ticked.has(id));
    return ticked.length > 1 || !this.selected ? ticked : [idOf(this.selected)];
  }

  /** @returns {HTMLInputElement | null | undefined} */
  get #box() {
    return this.selected?.querySelector("input[name=blow]");
  }

  /**
   * @param {Element} row
   * @param {string} why
   */
  select(row, why) {
    [this.#chosen, this.#struck] = [idOf(row), null];
    this.#mark(why);
    this.dispatchEvent(new CustomEvent("recoup:aimed", { bubbles: true, detail: this.#box }));
  }

  /** @param {Element | null | undefined} row */
  goTo(row) {
    enter(row?.querySelector("input[name=blow]"));
  }

  untick() {
    this.#ticked.clear();
    this.#mark();
  }

  /** @param {Element} row */
  #tick(row) {
    this.#chosen = idOf(row);
    if (!this.#ticked.delete(this.#chosen)) this.#ticked.add(this.#chosen);
    this.#mark(this.#ticked.size > 1 ? "ticks" : "");
  }

  #mark(why = "") {
    const { selected } = this;
    for (const id of this.#ticked) if (!document.getElementById(`card-${id}`)) this.#ticked.delete(id);
    for (const row of this.children) {
      const tick = /** @type {HTMLInputElement | null} */ (row.querySelector(".pick input")), ticked = this.#ticked.has(idOf(row));
      if (tick && tick.checked !== ticked) tick.checked = ticked;
      row.toggleAttribute("data-selected", ticked || (row === selected && this.#ticked.size < 2));
    }
    this.dispatchEvent(new CustomEvent("recoup:selected", { bubbles: true, detail: why }));
  }

  #followTurn() {
    const holder = document.getElementById("situation")?.dataset.turn, turn = holder ?? "", active = document.activeElement;
    this.parentElement?.classList.toggle("fighting", holder !== undefined);
    // The GM may be in the middle of a blow when a player's initiative moves the turn.
    const follows = turn !== this.#turn && !active?.matches(":is(#roster, #details) [data-typed]:not([type=checkbox]), #roster [name=blow]");
    if (!follows && turn !== this.#turn && this.selected) this.#chosen = idOf(this.selected);
    this.#turn = turn;
    // The end of a fight gives nobody the turn, so the GM's choice stands.
    if (follows && turn) {
      this.#chosen = "";
      document.getElementById(`card-${turn}`)?.scrollIntoView({ block: "nearest" });
    }
    this.#mark(follows ? "turn" : "");
  }

  /** @param {KeyboardEvent} event */
  #hear(event) {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented || document.querySelector("dialog[open]")) return;
    // The rest of a blow on someone who has just been removed must not land on whoever is selected instead.
    if (this.#struck?.isConnected === false && target === document.body && !key.startsWith("Arrow")) {
      if (key === "Enter" || key === "Escape") this.#struck = null;
      return;
    }
    const inBox = target === this.#box;
    if (isTyping(target) && !inBox) return;
    if ((key === "ArrowDown" || key === "ArrowUp") && (inBox || target === document.body)) {
      const next = key === "ArrowDown" ? this.selected?.nextElementSibling ?? this.firstElementChild : this.selected?.previousElementSibling ?? this.lastElementChild;
      event.preventDefault();
      this.goTo(next);
    } else if (inBox && key === "Escape") {
      this.#box?.form?.reset();
      this.#box?.dispatchEvent(new Event("input", { bubbles: true }));
      this.#box?.blur();
    } else if (inBox) return;
    else if (key === "Escape") this.untick();
    else if (key === "x" && this.selected) this.#tick(this.selected);
    // The key itself then lands in the box.
    else if (/^[\d+-]$/.test(key)) enter(this.subjects.length > 1 ? document.getElementById("blow-amount") : this.#box);
  }
}

customElements.define("combatant-list", CombatantList);
