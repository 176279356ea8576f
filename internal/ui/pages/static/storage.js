// What pages keep in the browser. Storage may be blocked or full, and a value then lasts only as long as the page.

/** @param {() => Storage} open Even naming the storage throws when it is blocked. */
function guarded(open) {
  /** @type {Map<string, string>} */
  const unsaved = new Map();
  /**
   * @template T
   * @param {(storage: Storage) => T} use
   */
  const attempt = (use) => {
    try {
      return use(open());
    } catch {
      return null;
    }
  };
  return {
    /** @param {string} name */
    get: (name) => unsaved.get(name) ?? attempt((storage) => storage.getItem(name)),
    /**
     * @param {string} name
     * @param {string} value
     * @returns {boolean} Whether the value will outlast the page.
     */
    set(name, value) {
      const saved = attempt((storage) => storage.setItem(name, value)) !== null;
      if (saved) unsaved.delete(name);
      else unsaved.set(name, value);
      return saved;
    },
    /** @param {string} name */
    remove(name) {
      unsaved.delete(name);
      attempt((storage) => storage.removeItem(name));
    },
    /**
     * @param {string} prefix
     * @returns {string[]} The names that start with it, of the values that were saved.
     */
    names: (prefix) => (attempt(Object.keys) ?? []).filter((name) => name.startsWith(prefix)),
  };
}

export const inBrowser = guarded(() => localStorage);
export const inTab = guarded(() => sessionStorage);

/**
 * Gives a name that belongs to this campaign and this player, or to its GM. One browser may serve several of each.
 * It does not depend on the link, because the GM's changes at every start.
 * @param {string} name
 */
export function ownName(name) {
  const { campaign, player } = document.body.dataset;
  return `${name}/${campaign}/${player || "gm"}`;
}
