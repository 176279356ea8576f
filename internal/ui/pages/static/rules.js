// The rules pages: menus that narrow a page, printing, saving, and the house-rule editor.
import { ask, base64, run } from "./commands.js";
import { addressOf } from "./link.js";
import "./rules-decide.js";
import { bytesOf, save } from "./save.js";
import { inBrowser, ownName } from "./storage.js";

addEventListener("change", ({ target }) => {
  const form = target.closest("[data-narrows]");
  if (form) location.assign(addressOf(`${location.pathname}?${new URLSearchParams(new FormData(form))}`));
});
document.getElementById("print")?.addEventListener("click", () => print());

// What is saved is an element's text, or the button's own bytes in base64.
addEventListener("click", ({ target }) => {
  const { save: name, of, content } = target.closest("[data-save]")?.dataset ?? {};
  const source = document.getElementById(of);
  if (name) save(name, content ? bytesOf(content) : source.textContent);
});

const editor = document.getElementById("house-text");
if (editor) edit(editor, document.getElementById("verdict"));

function edit(editor, verdict) {
  // A file is its text, its name, and whether it has Windows line endings, which a textarea does not keep.
  const fileIn = ({ value: text, dataset }) => ({ text, name: dataset.name, crlf: dataset.crlf === "true" });
  const bytesFor = ({ text, crlf }) => (crlf ? text.replaceAll("\n", "\r\n") : text);
  let own = { ...fileIn(editor), text: editor.defaultValue };
  let shown, pause, checked;
  const present = () => ({ ...shown, text: editor.value });
  const show = (file) => {
    shown = file;
    editor.value = file.text;
    document.getElementById("house-name").textContent = document.getElementById("house-file-name").value = file.name;
  };

  // A draft is kept until it is adopted or discarded, whatever becomes of the rules beneath it.
  const draftName = ownName("house-draft");
  const draft = JSON.parse(inBrowser.get(draftName)) ?? takeSharedDraft(draftName, own);
  const drafted = draft !== null && draft.file.text !== own.text;
  show(drafted ? draft.file : own);
  let begunFrom = drafted ? draft.begunFrom : own.text;
  document.getElementById("house-kept").hidden = !drafted;

  const check = () => {
    checked = present();
    document.getElementById("house-base").value = begunFrom;
    htmx.trigger(verdict, "check");
  };
  const edited = () => {
    if (editor.value === own.text) inBrowser.remove(draftName);
    else inBrowser.set(draftName, JSON.stringify({ file: present(), begunFrom }));
    verdict.querySelector("#house-adopt")?.setAttribute("disabled", "");
    clearTimeout(pause);
    pause = setTimeout(check, 300);
  };
  const replace = async (file) => {
    const unsaved = editor.value !== own.text && editor.value !== file.text;
    if (unsaved && !(await ask("Discard your edits?", "<p>They have not been adopted. Download them first to keep them.</p>", "Discard"))) return;
    document.getElementById("house-kept").hidden = document.getElementById("house-overtaken").hidden = true;
    begunFrom = own.text;
    show(file);
    edited();
  };
  // Each verdict brings the table's file as it now stands, which an undo or another tab may have changed.
  new MutationObserver(() => {
    const now = document.getElementById("house-now");
    if (!now || now.dataset.draft !== editor.value) return;
    own = fileIn(now);
    const untouched = editor.value === begunFrom, { merged } = now.dataset;
    if (begunFrom !== own.text && (untouched || merged)) {
      show(untouched ? own : { ...shown, text: merged });
      begunFrom = own.text;
      edited();
    }
    document.getElementById("house-overtaken").hidden = begunFrom === own.text;
  }).observe(verdict, { childList: true });
  editor.addEventListener("input", edited);
  document.body.addEventListener("recoup:changed", check);
  document.getElementById("house-save").addEventListener("click", () => save(shown.name, bytesFor(present())));
  document.getElementById("house-revert").addEventListener("click", () => replace(own));
  document.getElementById("house-earlier")?.addEventListener("click", () => replace(fileIn(document.getElementById("earlier-text"))));
  document.getElementById("house-open").addEventListener("change", ({ target }) => {
    const stem = target.files[0].name.replace(/(\.toml)?(\.txt)?$/i, "").replace(/^[^\p{L}\p{N}_]+|[^\p{L}\p{N}_ .()'-]/gu, "_");
    // Unlike File.text, this heeds the byte-order mark of a Windows editor's UTF-16.
    const reader = new FileReader();
    reader.onload = () => {
      const { result } = reader;
      replace({ text: result.replaceAll("\r\n", "\n"), name: `${stem || "house"}.toml`, crlf: result.includes("\r\n") });
    };
    reader.readAsText(target.files[0]);
    target.value = "";
  });
  verdict.addEventListener("click", async ({ target }) => {
    if (target.dataset.line) showLine(editor, Number(target.dataset.line), Number(target.dataset.column));
    if (target.id !== "house-adopt") return;
    const file = { name: target.dataset.file, content: await base64(new Blob([bytesFor(checked)])) };
    const outlet = verdict.querySelector("[data-outcome]");
    if (!(await run({ line: "adopt", words: [target.value], file }, { preview: "Play by these rules from now on?", outlet }))) return;
    inBrowser.remove(draftName);
    location.assign(addressOf("/rules"));
  });
  htmx.process(verdict);
  check();
}

// Earlier releases kept one draft for all campaigns. It goes to the first campaign that has the rules it was begun from.
function takeSharedDraft(draftName, own) {
  const names = ["house-draft", "house-draft-base", "house-draft-file"];
  const [text, begunFrom, file] = names.map(inBrowser.get);
  if (text === null || (begunFrom ?? own.text) !== own.text) return null;
  const draft = { file: { ...own, ...JSON.parse(file), text }, begunFrom: own.text };
  if (inBrowser.set(draftName, JSON.stringify(draft))) names.forEach(inBrowser.remove);
  return draft;
}

function showLine(editor, line, column) {
  const lines = editor.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
  editor.focus();
  editor.setSelectionRange(start + column - 1, start + (lines[line - 1] ?? "").length);
  editor.scrollTop = (editor.scrollHeight * (line - 1)) / lines.length - editor.clientHeight / 2;
}
