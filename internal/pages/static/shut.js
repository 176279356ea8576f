// What shut this page out may be taken back, as when a removal is undone or phones are let in again.
async function knock() {
  const asked = document.hidden ? null : fetch(location.href, { method: "HEAD", signal: AbortSignal.timeout(5000) });
  if ((await asked?.catch(() => null))?.ok) location.reload();
  else setTimeout(knock, 2000);
}

setTimeout(knock, 2000);

const outbox = Object.keys(sessionStorage).find((key) => key.startsWith("outbox"));
const waiting = JSON.parse(sessionStorage.getItem(outbox))?.waiting.length > 0;
document.getElementById("unplayed").hidden = !(waiting || sessionStorage.getItem("unplayed"));
sessionStorage.removeItem("unplayed");
