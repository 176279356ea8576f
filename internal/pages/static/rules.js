// The rules pages: menus that narrow a page, printing, saving, and the house-rule editor.
import { ask, base64, run } from "./commands.js";
import "./rules-decide.js";
import { bytesOf, save } from "./save.js";

addEventListener("change", (event) => event.target.closest("[data-narrows]")?.submit());
document.getElementById("print")?.addEventListener("click", () => print());

// What is saved is an element's text, or the button's own bytes in base64.
addEventListener("click", ({ target }) => {
  const { save: name, of, content } = target.closest("[data-save]")?.dataset ?? {};
  const source = document.getElementById(of);
  if (name) save(name, content ? bytesOf(content) : (source.value ?? source.textContent));
});

const editor = document.getElementById("house-text");
if (editor) edit(editor, document.getElementById("verdict"));

function edit(editor, verdict) {
  // A draft is kept until it is adopted or discarded, whatever becomes of the rules beneath it.
  const draft = localStorage.getItem("house-draft");
  if (draft !== null && draft !== editor.defaultValue) {
    editor.value = draft;
    document.getElementById("house-kept").hidden = false;
  }

  let pause, checked;
  const check = () => {
    checked = editor.value;
    htmx.trigger(verdict, "check");
  };
  const edited = () => {
    if (editor.value === editor.defaultValue) localStorage.removeItem("house-draft");
    else localStorage.setItem("house-draft", editor.value);
    verdict.querySelector("#house-adopt")?.setAttribute("disabled", "");
    clearTimeout(pause);
    pause = setTimeout(check, 300);
  };
  const replace = async (text) => {
    const unsaved = editor.value !== editor.defaultValue && editor.value !== text;
    if (unsaved && !(await ask("Discard your edits?", "<p>They have not been adopted. Download them first to keep them.</p>", "Discard"))) return;
    document.getElementById("house-kept").hidden = true;
    editor.value = text;
    edited();
  };
  editor.addEventListener("input", edited);
  document.body.addEventListener("recoup:changed", check);
  document.getElementById("house-revert").addEventListener("click", () => replace(editor.defaultValue));
  document.getElementById("house-earlier")?.addEventListener("click", () => replace(document.getElementById("earlier-text").value));
  document.getElementById("house-open").addEventListener("change", ({ target }) => {
    // Unlike File.text, this heeds the byte-order mark of a Windows editor's UTF-16.
    const reader = new FileReader();
    reader.onload = () => replace(reader.result);
    reader.readAsText(target.files[0]);
    target.value = "";
  });
  verdict.addEventListener("click", async ({ target }) => {
    if (target.dataset.line) showLine(editor, Number(target.dataset.line), Number(target.dataset.column));
    if (target.id !== "house-adopt") return;
    const file = { name: target.dataset.file, content: await base64(new Blob([checked])) };
    const outlet = verdict.querySelector("[data-outcome]");
    if (!(await run({ line: "adopt", words: [target.value], file }, { preview: "Play by these rules from now on?", outlet }))) return;
    localStorage.removeItem("house-draft");
    location.assign("/rules");
  });
  htmx.process(verdict);
  check();
}

function showLine(editor, line, column) {
  const lines = editor.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
  editor.focus();
  editor.setSelectionRange(start + column - 1, start + (lines[line - 1] ?? "").length);
  editor.scrollTop = (editor.scrollHeight * (line - 1)) / lines.length - editor.clientHeight / 2;
}
