// <file-drop> covers the page while files are dragged over it, and hands them to the form for importing.
import { submit } from "./commands.js";

class FileDrop extends HTMLElement {
  connectedCallback() {
    addEventListener("dragenter", ({ dataTransfer }) => {
      if (dataTransfer?.types.includes("Files") && !document.querySelector("dialog[open]")) this.hidden = false;
    });
    this.addEventListener("dragleave", () => (this.hidden = true));
    this.addEventListener("dragover", (event) => event.preventDefault());
    this.addEventListener("drop", (event) => {
      event.preventDefault();
      this.hidden = true;
      if (event.dataTransfer?.files.length) this.#take([...event.dataTransfer.files]);
    });
  }

  /** @param {File[]} files */
  async #take(files) {
    const pane = /** @type {import("./side-pane.js").SidePane} */ (document.getElementById("pane"));
    if (!document.getElementById("import-file")) await pane.show("/table/files");
    const field = /** @type {HTMLInputElement | null} */ (document.getElementById("import-file")), chosen = new DataTransfer();
    if (!field) return;
    for (const file of files) chosen.items.add(file);
    field.files = chosen.files;
    if (field.form) submit(field.form);
  }
}

customElements.define("file-drop", FileDrop);
