// A player's page.
import "./me-news.js";

// The form for damage and healing.
class OwnBlow extends HTMLElement {
  connectedCallback() {
    // A refused amount stays to be corrected, but the next number must replace it and not grow onto it. So must one that is
    // typed while a slow network still carries the last.
    const selectAmount = () => {
      const field = document.activeElement;
      if (field instanceof HTMLInputElement && field.id === "amount") field.select();
    };
    for (const type of ["click", "focusin", "submit"]) this.addEventListener(type, selectAmount);
    // Healing has no type, and is never halved.
    this.addEventListener("submit", ({ submitter }) => {
      if (submitter?.matches(".hurts")) return;
      for (const field of this.querySelectorAll("#of-a-blow :is(input, select)")) {
        if (field instanceof HTMLInputElement) field.checked = false;
        else if (field instanceof HTMLSelectElement) field.value = "";
      }
    });
  }
}

// A pip whose action needs more said, such as a hit die, leads to that action's form.
class OwnPools extends HTMLElement {
  connectedCallback() {
    this.addEventListener("click", ({ target }) => {
      const fold = target instanceof Element && document.getElementById(target.getAttribute("aria-controls") ?? "");
      if (!(fold instanceof HTMLDetailsElement)) return;
      fold.open = true;
      fold.scrollIntoView({ block: "center" });
      fold.querySelector("summary")?.focus({ preventScroll: true });
    });
  }
}

// What has been used folds away again.
class OwnUses extends HTMLElement {
  connectedCallback() {
    this.addEventListener("recoup:done", ({ target }) => {
      if (target instanceof HTMLFormElement) target.querySelector("details")?.removeAttribute("open");
    });
  }
}

customElements.define("own-blow", OwnBlow);
customElements.define("own-pools", OwnPools);
customElements.define("own-uses", OwnUses);
