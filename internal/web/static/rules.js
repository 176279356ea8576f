// The rules pages: menus that narrow a page, printing, saving, and the house-rule editor.
import { base64, run } from "./commands.js";

addEventListener("change", (event) => event.target.closest("[data-narrows]")?.submit());
document.getElementById("print")?.addEventListener("click", () => print());

for (const button of document.querySelectorAll("[data-save]")) {
  button.addEventListener("click", () => {
    const source = document.getElementById(button.dataset.of);
    const href = URL.createObjectURL(new Blob([source.value ?? source.textContent], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: button.dataset.save }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
}

const editor = document.getElementById("house-text");
if (editor) edit(editor, document.getElementById("verdict"));

function edit(editor, verdict) {
  // A draft outlives a reload or a look at another page, but not a change of the rules beneath it.
  const draft = JSON.parse(sessionStorage.getItem("house-draft"));
  if (draft?.of === editor.defaultValue) editor.value = draft.text;
  let pause, checked;
  const check = () => {
    checked = editor.value;
    htmx.trigger(verdict, "check");
  };
  const edited = () => {
    sessionStorage.setItem("house-draft", JSON.stringify({ of: editor.defaultValue, text: editor.value }));
    verdict.querySelector("#house-adopt")?.setAttribute("disabled", "");
    clearTimeout(pause);
    pause = setTimeout(check, 300);
  };
  const replace = (text) => {
    editor.value = text;
    edited();
  };
  editor.addEventListener("input", edited);
  document.body.addEventListener("recoup:changed", check);
  document.getElementById("house-revert").addEventListener("click", () => replace(editor.defaultValue));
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
    if (await run({ line: "adopt", words: [target.value], file }, { preview: "Play by these rules from now on?", outlet })) location.assign("/rules");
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
