// <rules-editor> edits the campaign's house-rule file, checks it as it is typed, and adopts it.
// A draft is kept until it is adopted or discarded, whatever becomes of the rules beneath it.
import { ask, base64, run } from "./commands.js";
import { find, findAll } from "./find.js";
import { addressOf } from "./link.js";
import { save } from "./save.js";
import { inBrowser, ownName } from "./storage.js";

/** @typedef {{text: string, name: string, crlf: boolean}} RulesFile A textarea does not keep Windows line endings, so `crlf` does. */
/** @typedef {{file: RulesFile, begunFrom: string}} Draft */

const typingPause = 300;

/**
 * @param {HTMLTextAreaElement | HTMLDataElement} holder
 * @returns {RulesFile}
 */
const fileIn = ({ value, dataset }) => ({ text: value, name: dataset.name ?? "", crlf: dataset.crlf === "true" });

/** @param {RulesFile} file */
const bytesFor = ({ text, crlf }) => (crlf ? text.replaceAll("\n", "\r\n") : text);

/**
 * Earlier releases kept one draft for all campaigns. It goes to the first campaign that has the rules it was begun from.
 * @param {string} draftName
 * @param {RulesFile} own
 * @returns {Draft | null}
 */
function takeSharedDraft(draftName, own) {
  const names = ["house-draft", "house-draft-base", "house-draft-file"];
  const [text, begunFrom, file] = names.map(inBrowser.get);
  if (text === null || (begunFrom ?? own.text) !== own.text) return null;
  const draft = { file: { ...own, ...JSON.parse(file ?? "{}"), text }, begunFrom: own.text };
  if (inBrowser.set(draftName, JSON.stringify(draft))) names.forEach(inBrowser.remove);
  return draft;
}

class RulesEditor extends HTMLElement {
  #draftName = ownName("house-draft");
  #editor = find(this, "#house-text", HTMLTextAreaElement);
  #verdict = find(this, "#verdict", HTMLElement);
  /** The table's file as it now stands. */
  #own = { ...fileIn(this.#editor), text: this.#editor.defaultValue };
  #shown = this.#own;
  /** The table's text when the draft was begun. */
  #begunFrom = this.#own.text;
  #checking = new AbortController();
  #pause = 0;

  connectedCallback() {
    /** @type {Draft | null} */
    const draft = JSON.parse(inBrowser.get(this.#draftName) ?? "null") ?? takeSharedDraft(this.#draftName, this.#own);
    const kept = draft && draft.file.text !== this.#own.text ? draft : null;
    this.#show(kept?.file ?? this.#own);
    this.#begunFrom = kept?.begunFrom ?? this.#own.text;
    this.#part("house-kept").hidden = !kept;
    this.#editor.oninput = () => this.#edited();
    this.#part("house-open").onchange = () => this.#openFile();
    this.addEventListener("click", ({ target }) => {
      const button = target instanceof Element ? target.closest("button") : null;
      if (button?.id === "house-save") save(this.#shown.name, bytesFor(this.#present()));
      else if (button?.id === "house-revert") this.#replace(this.#own);
      else if (button?.id === "house-earlier") this.#replace(fileIn(find(this, "#earlier-text", HTMLTextAreaElement)));
      else if (button?.id === "house-adopt") this.#adopt(button);
      else if (button?.dataset.line) this.#goTo(Number(button.dataset.line), Number(button.dataset.column));
    });
    document.body.addEventListener("recoup:changed", () => this.#check());
    this.#check();
  }

  /** @param {string} id */
  #part(id) {
    return find(this, `#${id}`, HTMLElement);
  }

  #present() {
    return { ...this.#shown, text: this.#editor.value };
  }

  /** @param {RulesFile} file */
  #show(file) {
    this.#shown = file;
    this.#editor.value = file.text;
    this.#part("house-name").textContent = file.name;
  }

  #edited() {
    if (this.#editor.value === this.#own.text) inBrowser.remove(this.#draftName);
    else inBrowser.set(this.#draftName, JSON.stringify({ file: this.#present(), begunFrom: this.#begunFrom }));
    // Only a text that has been checked can be adopted.
    this.#checking.abort();
    this.#verdict.querySelector("#house-adopt")?.setAttribute("disabled", "");
    clearTimeout(this.#pause);
    this.#pause = setTimeout(() => this.#check(), typingPause);
  }

  async #check() {
    this.#checking.abort();
    const { signal } = (this.#checking = new AbortController());
    const body = new URLSearchParams({ text: this.#editor.value, file: this.#shown.name, base: this.#begunFrom });
    try {
      const answer = await fetch("/rules/editor", { method: "POST", body, signal });
      if (!answer.ok) throw new Error(answer.statusText);
      this.#verdict.innerHTML = await answer.text();
    } catch {
      if (!signal.aborted) this.#verdict.textContent = "Recoup could not check this. Your draft is still here.";
      return;
    }
    // Each verdict brings the table's file, which an undo or another tab may have changed.
    const [now] = findAll(this.#verdict, "#house-now", HTMLDataElement);
    if (!now) return;
    this.#own = fileIn(now);
    const untouched = this.#editor.value === this.#begunFrom, merged = now.dataset.merged ?? "";
    if (this.#begunFrom !== this.#own.text && (untouched || merged)) {
      this.#show(untouched ? this.#own : { ...this.#shown, text: merged });
      this.#begunFrom = this.#own.text;
      this.#edited();
    }
    this.#part("house-overtaken").hidden = this.#begunFrom === this.#own.text;
  }

  /** @param {RulesFile} file */
  async #replace(file) {
    const unsaved = ![this.#own.text, file.text].includes(this.#editor.value);
    if (unsaved && !(await ask("Discard your edits?", "<p>They have not been adopted. Download them first to keep them.</p>", "Discard"))) return;
    this.#part("house-kept").hidden = this.#part("house-overtaken").hidden = true;
    this.#begunFrom = this.#own.text;
    this.#show(file);
    this.#edited();
  }

  #openFile() {
    const input = find(this, "#house-open", HTMLInputElement), file = input.files?.[0];
    if (!file) return;
    const stem = file.name.replace(/(\.toml)?(\.txt)?$/i, "").replace(/^[^\p{L}\p{N}_]+|[^\p{L}\p{N}_ .()'-]/gu, "_");
    // Unlike File.text, this heeds the byte-order mark of a Windows editor's UTF-16.
    const reader = new FileReader();
    reader.onload = () => {
      const text = String(reader.result);
      this.#replace({ text: text.replaceAll("\r\n", "\n"), name: `${stem || "house"}.toml`, crlf: text.includes("\r\n") });
    };
    reader.readAsText(file);
    input.value = "";
  }

  /** @param {HTMLButtonElement} button */
  async #adopt({ value, dataset }) {
    const outlet = this.#verdict.querySelector("[data-outcome]");
    const file = { name: dataset.file ?? "", content: await base64(new Blob([bytesFor(this.#present())])) };
    if (!(await run({ line: "adopt", words: [value], file }, { preview: "Play by these rules from now on?", outlet }))) return;
    inBrowser.remove(this.#draftName);
    location.assign(addressOf("/rules"));
  }

  /**
   * @param {number} line
   * @param {number} column
   */
  #goTo(line, column) {
    const editor = this.#editor, lines = editor.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    editor.focus();
    editor.setSelectionRange(start + column - 1, start + (lines[line - 1] ?? "").length);
    editor.scrollTop = (editor.scrollHeight * (line - 1)) / lines.length - editor.clientHeight / 2;
  }
}

customElements.define("rules-editor", RulesEditor);
