// Sets data-theme to the reader's choice, or else the system's. It runs before the first paint, so that a dim room never gets a white flash.
{
  const root = document.documentElement;
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  let chosen;
  const paint = () => {
    try {
      chosen = localStorage.getItem("theme") ?? chosen;
    } catch {
      // With storage blocked, a choice lasts as long as the page.
    }
    root.dataset.theme = chosen ?? (systemIsDark.matches ? "dark" : "light");
  };
  paint();
  systemIsDark.addEventListener("change", paint);
  addEventListener("storage", paint);
  addEventListener("click", ({ target }) => {
    if (!target.closest("#theme")) return;
    chosen = root.dataset.theme === "dark" ? "light" : "dark";
    try {
      localStorage.setItem("theme", chosen);
    } catch {
      // As above.
    }
    paint();
  });
}
