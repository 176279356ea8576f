// The GM's table is made of these elements.
import "./bar.js";
import "./combatant-list.js";
import "./file-drop.js";
import "./form-parts.js";
import "./live-preview.js";
import "./name-finder.js";
import "./rolled-blow.js";
import "./side-pane.js";
import { ask } from "./commands.js";

document.getElementById("keys")?.addEventListener("click", () => ask("Keys", document.getElementById("key-list")?.innerHTML ?? ""));
