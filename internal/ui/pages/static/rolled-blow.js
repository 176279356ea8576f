// <rolled-blow> holds a monster's damage from when its dice are clicked until it is put into a target's box.
// A button with data-rolls gives the blow's words, and the server rolls them.
import { enter } from "./live-panel.js";

class RolledBlow extends HTMLElement {
  connectedCallback() {
    addEventListener("click", ({ target }) => {
      const button = target instanceof Element ? target.closest("button") : null;
      if (button?.dataset.rolls) this.#roll(button.dataset.rolls, button.dataset.name ?? "", button.value);
      else if (button && this.contains(button)) this.replaceChildren();
    });
    addEventListener("keydown", ({ key }) => key === "Escape" && this.replaceChildren());
    // An attack that missed must not land on whoever is clicked in the next turn.
    addEventListener("recoup:selected", (event) => /** @type {CustomEvent} */ (event).detail === "turn" && this.replaceChildren());
    addEventListener("recoup:aimed", (event) => {
      const box = /** @type {CustomEvent} */ (event).detail;
      if (!this.#fill(box)) return;
      this.replaceChildren();
      document.getElementById("pane")?.removeAttribute("open");
      enter(box);
      box.setSelectionRange(box.value.length, box.value.length);
    });
    addEventListener("recoup:shown", () => this.#fill(document.querySelector("#group #blow-amount")));
    addEventListener("recoup:done", ({ target }) => /** @type {Element} */ (target).matches("#blow") && this.replaceChildren());
  }

  /**
   * @param {string} blow
   * @param {string} name
   * @param {string} how
   */
  async #roll(blow, name, how) {
    const answer = await fetch(`/table/roll?${new URLSearchParams({ blow, name, how })}`).catch(() => undefined);
    this.innerHTML = answer?.ok ? await answer.text() : "";
    // On a phone the pane covers the targets.
    document.getElementById("pane")?.removeAttribute("open");
  }

  /** @param {HTMLInputElement | null} box */
  #fill(box) {
    const words = this.firstElementChild?.getAttribute("data-words");
    if (!box || !words) return false;
    box.value = words;
    box.dispatchEvent(new Event("input", { bubbles: true }));
    return true;
  }
}

customElements.define("rolled-blow", RolledBlow);
