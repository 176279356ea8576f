// A <details> that closes again as a menu does: on Escape, on a choice, and when a click or the focus goes elsewhere.
class DropMenu extends HTMLElement {
  connectedCallback() {
    const details = /** @type {HTMLDetailsElement} */ (this.firstElementChild);
    const summary = /** @type {HTMLElement} */ (details.firstElementChild);
    addEventListener("click", (event) => {
      if (!event.composedPath().includes(summary)) details.open = false;
    });
    addEventListener("focusin", (event) => {
      if (!event.composedPath().includes(this) && event.target !== document.body) details.open = false;
    });
    this.addEventListener("keydown", ({ key }) => {
      if (key !== "Escape") return;
      details.open = false;
      summary.focus();
    });
  }
}

customElements.define("drop-menu", DropMenu);
