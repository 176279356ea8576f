// The Rules pages.
import { run } from "./commands.js";
import { fieldsIn, find, findAll } from "./find.js";
import { addressOf } from "./link.js";
import { LiveForm } from "./live-form.js";
import "./rules-decide.js";
import "./rules-editor.js";
import { bytesOf, save } from "./save.js";

/** @param {(HTMLInputElement | HTMLSelectElement)[]} fields */
const queryOf = (fields) => new URLSearchParams(fields.map(({ name, value }) => [name, value.trim()]));

/** <address-form> loads the page again with its menus' choices. */
class AddressForm extends HTMLElement {
  connectedCallback() {
    this.onchange = () => location.assign(addressOf(`${location.pathname}?${queryOf(fieldsIn(this))}`));
  }
}

class PrintButton extends HTMLElement {
  connectedCallback() {
    this.onclick = () => print();
  }
}

/** <save-button name="rules.md"> saves its `content`, in base64, or the text of the element that `of` names. */
class SaveButton extends HTMLElement {
  connectedCallback() {
    this.onclick = () => {
      const source = document.getElementById(this.getAttribute("of") ?? "");
      save(this.getAttribute("name") ?? "", source?.textContent ?? bytesOf(this.getAttribute("content") ?? ""));
    };
  }
}

/** <rules-form> shows what its form would change. The server's answer holds the very command that it has described. */
class RulesForm extends LiveForm {
  connectedCallback() {
    super.connectedCallback();
    this.form.addEventListener("input", ({ target }) => {
      if (!(target instanceof HTMLElement && "address" in target.dataset)) return;
      // Other rules have other options.
      history.replaceState(history.state, "", `?${queryOf(this.shown("[data-address]"))}`);
      this.redraw();
    });
    this.result.addEventListener("click", ({ target }) => target instanceof HTMLButtonElement && this.#adopt(target));
  }

  arrange() {
    for (const numbers of findAll(this, ".numbers", HTMLElement)) numbers.hidden = !numbers.previousElementSibling?.querySelector(":checked");
  }

  /** @param {AbortSignal} signal */
  async answer(signal) {
    const changed = this.shown("[data-was]").filter((field) => field.value.trim() !== field.dataset.was);
    const body = queryOf([...this.shown("[data-address], [name=rule]:checked"), ...changed]);
    const answer = await fetch(this.form.action, { method: "POST", body, signal });
    if (!answer.ok) throw new Error(answer.statusText);
    this.show(await answer.text());
    // It scrolls by itself, which the keyboard can do only if it has the focus.
    this.result.tabIndex = 0;
  }

  /** @param {HTMLButtonElement} button */
  async #adopt(button) {
    // A second press would play the command twice.
    if (button.hasAttribute("aria-busy")) return;
    button.setAttribute("aria-busy", "true");
    const leaves = "leaves" in button.dataset, outlet = find(this.result, "[data-outcome]", HTMLElement);
    const played = await run(JSON.parse(button.value), { preview: leaves ? "Play by these rules from now on?" : undefined, outlet, label: "Change the rules" });
    button.removeAttribute("aria-busy");
    if (!played) return;
    history.replaceState(null, "");
    if (leaves) location.assign(addressOf("/rules"));
    else this.redraw({ afresh: true });
  }
}

customElements.define("address-form", AddressForm);
customElements.define("print-button", PrintButton);
customElements.define("save-button", SaveButton);
customElements.define("rules-form", RulesForm);
