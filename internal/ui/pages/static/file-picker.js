// <file-picker accept=".toml" multiple> takes files that are chosen or dropped on it, and lists them with a button to remove each.
// Its inside is the template "file-picker". It sends an input event whenever the list changes.
import { base64 } from "./commands.js";
import { find } from "./find.js";

/**
 * @typedef {object} Upload See files.Upload.
 * @property {string} name
 * @property {string} content In base64.
 */

export class FilePicker extends HTMLElement {
  /** @type {Upload[]} Each is read as it is chosen, since a browser will not read a file that has changed on disk since then. */
  #files = [];

  get files() {
    return this.#files;
  }

  set files(files) {
    this.#files = files;
    find(this, "ul", HTMLElement).replaceChildren(...files.map((file) => this.#row(file)));
  }

  connectedCallback() {
    const input = find(this, "input", HTMLInputElement);
    input.accept = this.getAttribute("accept") ?? "";
    input.multiple = this.hasAttribute("multiple");
    input.oninput = (event) => event.stopPropagation();
    input.onchange = () => {
      this.take([...(input.files ?? [])]);
      // The same file can then be chosen again, once it has been corrected.
      input.value = "";
    };
    this.addEventListener("dragover", (event) => {
      event.preventDefault();
      this.classList.add("over");
    });
    this.addEventListener("dragleave", () => this.classList.remove("over"));
    this.addEventListener("drop", (event) => {
      event.preventDefault();
      this.classList.remove("over");
      this.take([...(event.dataTransfer?.files ?? [])]);
    });
  }

  /** @param {File[]} chosen One with the name of an earlier file takes its place. A folder is passed over. */
  async take(chosen) {
    const reading = await Promise.allSettled(chosen.map(async (file) => ({ name: file.name, content: await base64(file) })));
    const read = reading.flatMap((result) => (result.status === "fulfilled" ? [result.value] : []));
    const all = [...this.#files.filter((kept) => !read.some((file) => file.name === kept.name)), ...read];
    this.#change(this.hasAttribute("multiple") ? all : all.slice(-1));
  }

  /** @param {Upload[]} files */
  #change(files) {
    this.files = files;
    this.dispatchEvent(new Event("input", { bubbles: true }));
  }

  /** @param {Upload} file */
  #row(file) {
    const row = document.importNode(find(this, "template", HTMLTemplateElement).content, true);
    find(row, "bdi", HTMLElement).textContent = file.name;
    const remove = find(row, "button", HTMLButtonElement);
    remove.setAttribute("aria-label", `Remove ${file.name}`);
    remove.onclick = () => {
      this.#change(this.#files.filter((other) => other !== file));
      find(this, "input", HTMLInputElement).focus();
    };
    return row;
  }
}

customElements.define("file-picker", FilePicker);
