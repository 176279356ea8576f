// Nobody scrolls a television, so the board takes the columns and the type that show everyone at the largest size.

// The board's sizes are in rem. A column narrower than this would break names and crowd the bars.
const narrowestColumn = 15;
const mostColumns = 8;
// These are in hundredths of the window's shorter side.
const smallestType = 0.5, largestType = 5.5;

// What height is left over goes to each box's padding, up to so many rem.
const mostAir = 0.5;

/**
 * Gives about the largest number in a range that passes a test, which the least must.
 * @param {number} least
 * @param {number} most
 * @param {(n: number) => boolean} passes
 */
function largest(least, most, passes) {
  if (passes(most)) return most;
  for (let halvings = 0; halvings < 6; halvings++) {
    const middle = (least + most) / 2;
    if (passes(middle)) least = middle;
    else most = middle;
  }
  return least;
}

class FittedBoard extends HTMLElement {
  due = 0;

  connectedCallback() {
    const fitSoon = () => {
      cancelAnimationFrame(this.due);
      this.due = requestAnimationFrame(() => this.fit());
    };
    new MutationObserver(fitSoon).observe(this, { subtree: true, childList: true, characterData: true, attributeFilter: ["class"] });
    new ResizeObserver(fitSoon).observe(this);
    this.fit();
  }

  /**
   * Reports whether everything is in sight with so many columns, type of so many pixels, and so many rem of extra padding.
   * @param {number} columns
   * @param {number} size
   */
  lay(columns, size, air = 0) {
    this.style.setProperty("--columns", String(columns));
    this.style.setProperty("--air", `${air}rem`);
    document.documentElement.style.setProperty("--fitted", `${size}px`);
    return this.scrollHeight <= this.clientHeight && this.scrollWidth <= this.clientWidth;
  }

  fit() {
    const unit = Math.min(innerWidth, innerHeight) / 100, count = this.querySelectorAll(".member").length;
    let best = { columns: mostColumns, size: smallestType * unit };
    for (let columns = 1; columns <= Math.min(count, mostColumns); columns++) {
      // Another column must be worth it.
      const least = best.size * 1.03, most = Math.min(largestType * unit, this.clientWidth / columns / narrowestColumn);
      if (least < most && this.lay(columns, least)) best = { columns, size: largest(least, most, (size) => this.lay(columns, size)) };
    }
    this.lay(best.columns, best.size, largest(0, mostAir, (air) => this.lay(best.columns, best.size, air)));
  }
}

customElements.define("fitted-board", FittedBoard);
