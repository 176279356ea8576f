// Sets data-theme to the reader's choice, or else the system's. It runs before the first paint, so that a dim room never gets a white flash.
{
  const root = document.documentElement;
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  const paint = () => { root.dataset.theme = localStorage.getItem("theme") ?? (systemIsDark.matches ? "dark" : "light"); };
  paint();
  systemIsDark.addEventListener("change", paint);
  addEventListener("storage", paint);
  addEventListener("click", ({ target }) => {
    if (!target.closest("#theme")) return;
    localStorage.setItem("theme", root.dataset.theme === "dark" ? "light" : "dark");
    paint();
  });
}
