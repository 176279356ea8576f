// The small parts of the GM's forms that HTML lacks.
import { enter } from "./live-panel.js";

/**
 * @param {Element} place
 * @param {string} selector
 */
const inputsIn = (place, selector) => [.../** @type {NodeListOf<HTMLInputElement>} */ (place.querySelectorAll(selector))];

// Buttons that type their own text into the field that `for` names.
class QuickValues extends HTMLElement {
  constructor() {
    super();
    this.addEventListener("click", ({ target }) => {
      const field = /** @type {HTMLInputElement} */ (document.getElementById(this.getAttribute("for") ?? ""));
      if (!(target instanceof HTMLButtonElement)) return;
      field.value = target.textContent ?? "";
      field.dispatchEvent(new Event("input", { bubbles: true }));
    });
  }
}

// With no names a command means the whole party, which is not what unticking everyone means.
class SomeTicked extends HTMLElement {
  constructor() {
    super();
    this.addEventListener("input", () => {
      const boxes = inputsIn(this, "input");
      boxes[0].setCustomValidity(boxes.some((box) => box.checked) ? "" : "Tick at least one.");
    });
  }
}

// An encounter's foes, with always one empty row more.
class FoePacks extends HTMLElement {
  constructor() {
    super();
    this.addEventListener("input", () => this.connectedCallback());
  }

  connectedCallback() {
    for (const row of [...this.children]) {
      const [word, foe, count] = inputsIn(row, "input");
      word.value = foe.value.trim() && `${foe.value.trim()}:${count.value.trim() || 1}`;
      foe.required = !foe.value.trim() && (count.value.trim() !== count.defaultValue || this.children.length === 1);
      if (!word.value || row !== this.lastElementChild) continue;
      const next = /** @type {Element} */ (this.appendChild(row.cloneNode(true)));
      for (const field of inputsIn(next, "input")) field.value = field.defaultValue = "";
    }
  }
}

// The fields of initiative take the dice as they fell or, at the GM's choice, totals.
class InitiativeRolls extends HTMLElement {
  constructor() {
    super();
    this.addEventListener("input", () => this.#addUp());
    this.addEventListener("keydown", (event) => {
      const field = event.target;
      if (event.key !== "Enter" || !(field instanceof HTMLInputElement) || !field.closest(".roll")) return;
      event.preventDefault();
      this.#moveOn(field);
    });
    this.addEventListener("submit", (event) => {
      const rolls = inputsIn(this, ".roll input");
      for (const field of rolls) field.dataset.as = this.#takesDice ? "roll:{}" : "{}";
      if (rolls.some((field) => field.value.trim()) || this.querySelector("[type=checkbox]:checked")) return;
      event.preventDefault();
      event.stopPropagation();
      this.closest("dialog")?.close();
    });
  }

  get #takesDice() {
    return this.querySelector("#as-dice:checked") !== null;
  }

  #addUp() {
    for (const row of this.querySelectorAll(".roll:not(.all)")) {
      const [{ value }] = inputsIn(row, "input"), bonus = row.querySelector(".bonus")?.textContent?.replace("−", "-");
      const total = this.#takesDice && value.trim() && bonus ? Number(value) + Number(bonus) : NaN;
      row.querySelector("output")?.replaceChildren(Number.isInteger(total) ? `= ${total}` : "");
    }
  }

  /**
   * Goes to the next roll. It passes over a side whose blanks Recoup will roll, and the rest of one that has a roll for them all.
   * @param {HTMLInputElement} field
   */
  #moveOn(field) {
    const all = inputsIn(this, ".roll input"), side = field.closest("section");
    const isWanted = (/** @type {HTMLInputElement} */ other) =>
      !other.closest(".all") && (side?.contains(other) || !other.closest("section")?.querySelector("[type=checkbox]:checked"));
    enter(all.slice(all.indexOf(field) + 1).find(isWanted) ?? this.querySelector("#rolls-done"));
  }
}

customElements.define("quick-values", QuickValues);
customElements.define("some-ticked", SomeTicked);
customElements.define("foe-packs", FoePacks);
customElements.define("initiative-rolls", InitiativeRolls);
