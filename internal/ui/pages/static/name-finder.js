// <name-finder> takes the GM to anyone's box: a full stop, the start of a name or its initials, and a space.
import { isTyping } from "./combatant-list.js";

/**
 * @param {string} text
 * @returns {string[]}
 */
const wordsOf = (text) => text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "").match(/\p{L}+|\p{N}+/gu) ?? [];

/**
 * Reports whether some text is the starts of some words, in their order. Any word but the first may be passed over.
 * @param {string} typed
 * @param {string[]} words
 * @returns {boolean}
 */
function spells(typed, [word, ...later]) {
  if (!typed || word === undefined) return !typed;
  for (let length = Math.min(word.length, typed.length); length > 0; length--) {
    const rest = typed.slice(length);
    if (word.startsWith(typed.slice(0, length)) && (!rest || later.some((_, skipped) => spells(rest, later.slice(skipped))))) return true;
  }
  return false;
}

/**
 * The lower the better: a whole name, its start, its initials, or a later word of it. A number counts only whole, so o1 is never Orc 12.
 * @param {string} text
 * @param {string} name
 */
function distance(text, name) {
  const asked = wordsOf(text), words = wordsOf(name), typed = asked.join("");
  const number = asked.find((word) => /^\d/.test(word));
  if (number && !words.includes(number)) return Infinity;
  const tests = [
    () => words.join("") === typed, () => words.join("").startsWith(typed), () => spells(typed, words),
    () => words.some((_, skipped) => spells(typed, words.slice(skipped))),
  ];
  const passed = tests.findIndex((test) => test());
  return passed < 0 ? Infinity : passed + words.length / 100;
}

class NameFinder extends HTMLElement {
  #field = /** @type {HTMLInputElement} */ (this.querySelector("input"));
  #roster = /** @type {import("./combatant-list.js").CombatantList} */ (document.getElementById("roster"));

  connectedCallback() {
    addEventListener("keydown", (event) => {
      const target = /** @type {Element} */ (event.target);
      if (event.key !== "." || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
      // A full stop is no part of a blow or a roll, but it is of a note or a name.
      if (isTyping(target) && !target.matches("[name=blow]:not(#blow-injury-name), [name='--rolled'], select")) return;
      event.preventDefault();
      [this.hidden, this.#field.value] = [false, ""];
      this.#field.focus();
      this.#list();
    });
    this.#field.addEventListener("input", () => this.#list());
    this.#field.addEventListener("blur", () => (this.hidden = true));
    this.#field.addEventListener("keydown", (event) => {
      if (event.key === "Escape") this.#field.blur();
      else if (event.key === " " || event.key === "Enter") this.#roster.goTo(this.#matches()[0]);
      else return;
      event.preventDefault();
    });
  }

  /** The likeliest comes first, and one who is dead only after all who are not. */
  #matches() {
    const text = this.#field.value;
    if (wordsOf(text).length === 0) return this.#roster.selected ? [this.#roster.selected] : [];
    return [...this.#roster.children]
      .map((row) => ({ row, far: distance(text, row.getAttribute("aria-label") ?? "") + (row.matches(".dead, .destroyed") ? 0.5 : 0) }))
      .filter(({ far }) => far < Infinity).sort((a, b) => a.far - b.far).map(({ row }) => row);
  }

  #list() {
    const [first, ...others] = this.#matches().slice(0, 5).map((row) => row.getAttribute("aria-label"));
    const best = Object.assign(document.createElement("b"), { textContent: first ?? "Nobody has such a name" });
    this.lastElementChild?.replaceChildren(best, others.map((name) => ` · ${name}`).join(""));
  }
}

customElements.define("name-finder", NameFinder);
