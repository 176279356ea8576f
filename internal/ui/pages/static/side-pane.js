// <side-pane> shows whoever is selected or, after a button with data-show="/path", that form or list instead.
// It goes back on data-close, and when the command of a form or a button with data-leave is done.
import { enter } from "./live-panel.js";

export class SidePane extends HTMLElement {
  #panel = /** @type {import("./live-panel.js").LivePanel} */ (this.querySelector("live-panel"));
  #roster = /** @type {import("./combatant-list.js").CombatantList} */ (document.getElementById("roster"));
  /** What a button has asked for, or "" while it follows the selection. */
  #task = "";
  /** What is on show or on its way. */
  #wanted = "";

  connectedCallback() {
    addEventListener("click", ({ target }) => {
      const button = target instanceof Element ? target.closest("button") : null;
      if (button?.dataset.show) this.show(button.dataset.show);
      else if (!button || !this.contains(button)) return;
      else if (button.id === "untick") this.#roster.untick();
      else if (button.id === "tab-details") this.show("");
      else if (button.id === "pane-close" || "close" in button.dataset) this.#leave();
    });
    this.#roster.addEventListener("recoup:selected", (event) => {
      const why = /** @type {CustomEvent} */ (event).detail;
      const stale = why === "look" && this.#isStale;
      // On a phone the pane would cover the rows that are still to be ticked.
      if (why === "look") {
        this.toggleAttribute("open", true);
        // From the name, Tab would reach the pane only through the later rows, and select each of them.
        enter(this.querySelector("#tab-details"));
      }
      // The log and the notes stay through a fight, if the GM wants them there.
      if (why && (why !== "turn" || this.querySelector("#tab-details[aria-pressed=true]"))) this.#task = "";
      this.#update(stale);
    });
    this.addEventListener("recoup:done", (event) => {
      const parts = [event.target, /** @type {CustomEvent} */ (event).detail];
      const next = parts.find((part) => part?.hasAttribute("data-leave"))?.dataset.leave;
      if (next) this.show(next);
      else if (next === "" || parts[0].matches("#group #blow")) this.#leave();
      // The next one can be typed at once.
      else if (parts[0].matches("#newcomer")) enter(parts[0].querySelector("#newcomer-name"));
      else if (parts[0].matches("#blow") && document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
      if (parts[0].matches("#group #blow")) this.#roster.untick();
      for (const fold of parts[0].querySelectorAll(".offer details")) fold.open = false;
    });
    this.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      if (this.#task || this.hasAttribute("open")) this.#leave();
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    });
    if (location.hash === "#add") {
      history.replaceState(history.state, "", location.pathname);
      this.show("/table/add");
    } else this.#update();
  }

  /** A view that is in sight is up to date, and drawing it afresh would take a click, the focus or a command's answer from it. */
  get #isStale() {
    return this.#panel.getClientRects().length === 0;
  }

  /** @param {string} task */
  async show(task) {
    const afresh = task !== "" || this.#isStale;
    this.#task = task;
    this.toggleAttribute("open", true);
    const pressed = document.activeElement;
    // By the time it comes, the GM may be in the middle of a blow.
    const hasMovedOn = () => ![pressed, document.body].includes(document.activeElement);
    if ((await this.#update(afresh)) && task && !hasMovedOn()) enter(this.#panel.querySelector("[autofocus]") ?? this.#panel);
  }

  #leave() {
    this.#task = "";
    this.removeAttribute("open");
    this.#update();
  }

  async #update(afresh = false) {
    const { subjects } = this.#roster, view = subjects.length > 1 ? "group" : "character";
    const address = this.#task || (subjects.length > 0 ? `/table/${view}?id=${encodeURIComponent(subjects.join(","))}` : "");
    const tabs = [...this.querySelectorAll(".tabs [aria-pressed]")];
    const current = tabs.find((tab) => address.startsWith(tab.getAttribute("data-show") ?? "none")) ?? tabs[0];
    for (const tab of tabs) if (tab.getAttribute("aria-pressed") !== String(tab === current)) tab.setAttribute("aria-pressed", String(tab === current));
    if (address === this.#wanted && !afresh) return false;
    this.#wanted = address;
    if (!address) this.#panel.leave();
    // Until the next one comes, a form on show is stale, or about someone who is no longer selected.
    this.#panel.toggleAttribute("inert", Boolean(address) && (address !== this.#panel.address || !this.#task));
    const came = Boolean(address) && (await this.#panel.show(address));
    if (address === this.#wanted && !came && this.#panel.address !== address) this.#wanted = "";
    if (came || (this.#wanted === address && this.#panel.address === address && !this.#panel.isComing)) this.#panel.removeAttribute("inert");
    return came;
  }
}

customElements.define("side-pane", SidePane);
