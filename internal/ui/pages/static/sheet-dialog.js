// <sheet-dialog> holds the dialog that the server draws. A button with data-open="/path" fetches one, by POST if it has data-post.
// It closes when one of its commands is done, unless that form or button has data-stay.
// One whose button has data-returns then gives way to the dialog that it was opened from.
import { enter } from "./live-panel.js";

/**
 * A page that came by plain HTTP from another computer has no clipboard, and leaves the text selected instead.
 * @param {HTMLButtonElement} button
 */
async function copy(button) {
  const text = /** @type {HTMLElement} */ (document.getElementById(button.dataset.copies ?? ""));
  getSelection()?.selectAllChildren(text);
  const copied = await navigator.clipboard?.writeText(text.textContent ?? "").then(() => true, () => false);
  button.textContent = copied ? "Copied" : "Selected: now copy it";
}

class SheetDialog extends HTMLElement {
  #dialog = /** @type {HTMLDialogElement} */ (this.firstElementChild);
  #panel = /** @type {import("./live-panel.js").LivePanel} */ (this.querySelector("live-panel"));
  /** The address to go back to, or "". */
  #beneath = "";
  #opening = false;
  /** @type {Element | null} */
  #opener = null;

  connectedCallback() {
    addEventListener("click", ({ target }) => {
      const button = target instanceof Element ? target.closest("button") : null;
      if (button?.dataset.open) this.#open(button);
      else if (button?.dataset.copies) copy(button);
      else if (button && "close" in button.dataset && this.contains(button)) this.#leave();
    });
    this.addEventListener("recoup:done", (event) => {
      const stays = [event.target, /** @type {CustomEvent} */ (event).detail].some((part) => part?.hasAttribute("data-stay"));
      const outlet = this.querySelector("[data-outcome]");
      if (!stays) this.#leave(true);
      // The dialog covers the toast.
      else if (outlet && /** @type {HTMLElement} */ (event.target).dataset.stay !== "quietly") outlet.innerHTML = document.getElementById("toast")?.innerHTML ?? "";
    });
    this.#dialog.addEventListener("cancel", (event) => {
      if (!event.cancelable) return;
      event.preventDefault();
      this.#leave();
    });
    this.#dialog.addEventListener("close", () => this.#dialog.open || this.#opening || this.#panel.leave());
  }

  /** @param {HTMLButtonElement} button */
  async #open({ dataset: { open = "", post, remember, returns } }) {
    if (this.#opening) return;
    this.#opening = true;
    const beneath = returns === undefined ? "" : this.#panel.address;
    const came = await this.#panel.show(open, { post: post !== undefined, remember });
    this.#opening = false;
    if (!came) return;
    this.#beneath = beneath;
    if (!this.#dialog.open) {
      this.#opener = document.activeElement;
      this.#dialog.showModal();
    }
    this.#dialog.scrollTop = 0;
    this.#enter();
  }

  #enter() {
    enter(this.querySelector("[autofocus]") ?? this.querySelector("input:not([type=hidden], [hidden])"));
  }

  async #leave(done = false) {
    const beneath = this.#beneath;
    this.#beneath = "";
    this.#panel.leave({ done });
    if (beneath && (await this.#panel.show(beneath))) return this.#enter();
    this.#dialog.close();
    // The focus that a browser gives back has no caret, and so takes no typing.
    if (this.#opener instanceof HTMLInputElement) this.#opener.blur();
    enter(this.#opener);
  }
}

customElements.define("sheet-dialog", SheetDialog);
