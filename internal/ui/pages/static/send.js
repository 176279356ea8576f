// One try at getting a command to the server, and its answer back.
import { base } from "./link.js";

/**
 * @typedef {object} Command The body of a request: see pageCommand in commands.go.
 * @property {string} line
 * @property {string[]} [words]
 * @property {string} [only_at] The server holds the command back unless this is still the game's stamp.
 */

/**
 * @typedef {object} Outcome What came of a command: see outcome.go.
 * @property {string} kind
 * @property {string} html
 * @property {string} [before] The game's stamp before the command.
 * @property {string} [after]
 */

// The server says something every second while it works, so a longer silence is a connection that hangs.
const silence = 3000;
// These blame the command itself. Any other error may pass, as when the link or the campaign is opened again.
const finalErrors = ["usage", "too_large"];

/**
 * @param {string} message
 * @returns {Outcome}
 */
export function refusal(message) {
  const line = Object.assign(document.createElement("p"), { className: "refusal", textContent: message });
  line.setAttribute("role", "alert");
  return { kind: "refused", html: line.outerHTML };
}

/**
 * Gives each line of JSON as it arrives.
 * @param {Response} response
 */
export async function* linesOf(response) {
  if (!response.body) return;
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    yield* lines.map((line) => JSON.parse(line));
  }
}

/**
 * @param {Command} command
 * @param {string} key The server plays each key once, and gives a repeat the first answer.
 * @param {(share: number) => void} onProgress
 * @returns {Promise<{outcome?: Outcome, obstacle?: string}>} With no outcome, the command may or may not have been played.
 */
export async function send(command, key, onProgress) {
  const body = JSON.stringify(command), giveUp = new AbortController();
  // A file must first get there, which takes about a second for each 100 KB on poor Wi-Fi.
  let timer = setTimeout(() => giveUp.abort(), silence + body.length / 100);
  try {
    const headers = { "Content-Type": "application/json", "Idempotency-Key": key };
    for await (const line of linesOf(await fetch(`${base}/do`, { method: "POST", headers, body, signal: giveUp.signal }))) {
      if (line.kind) return { outcome: line };
      if (finalErrors.includes(line.error?.code)) return { outcome: refusal(line.error.message) };
      if (line.error) return { obstacle: line.error.message };
      onProgress(line.share ?? 0);
      clearTimeout(timer);
      timer = setTimeout(() => giveUp.abort(), silence);
    }
  } catch {
    // The network failed, or a proxy answered in the server's place.
  } finally {
    clearTimeout(timer);
  }
  return {};
}
