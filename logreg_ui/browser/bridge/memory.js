// What a tab keeps across a reload: its shelf, and whatever its address did not hold yet.
// A lesson's draft outlasts the tab too, and all tabs have the same one.

const KEY = "logreg-lab";
const DRAFT = `${KEY} draft`;
const NO_DRAFT = "{}";
const opened = location.href;

/** @typedef {{link: string, edits: Edit[]}} Unsaved */

/** @returns {{memory: Memory | null, unsaved: Unsaved | null}} */
export function recall() {
  try {
    const [memory, unsaved] = [KEY, `${KEY} ${opened}`].map((key) =>
      JSON.parse(sessionStorage.getItem(key) ?? "null"),
    );
    sessionStorage.removeItem(`${KEY} ${opened}`);
    const draft = localStorage.getItem(DRAFT) ?? "";
    return { memory: { shelf: {}, names: {}, secret: "", ...memory, draft }, unsaved };
  } catch {
    return { memory: null, unsaved: null }; // some browsers keep no storage for a frame
  }
}

/** @param {Memory} memory @param {Unsaved} unsaved */
export function remember(memory, unsaved) {
  // A course page that is reloaded opens its frame at the first address again.
  const embedded = parent !== window && new URLSearchParams(location.search).has("embed");
  const behind = unsaved.edits.length || !location.href.includes(unsaved.link);
  try {
    sessionStorage.setItem(KEY, JSON.stringify({ ...memory, draft: "" }));
    if (embedded) sessionStorage.setItem(`${KEY} ${opened}`, JSON.stringify(unsaved));
    if (behind) sessionStorage.setItem(`${KEY} ${location.href}`, JSON.stringify(unsaved));
  } catch {}
}

/** @param {string} draft */
export function keepDraft(draft) {
  try {
    if (draft === NO_DRAFT) localStorage.removeItem(DRAFT);
    else localStorage.setItem(DRAFT, draft);
  } catch {}
}

/** @param {(draft: string) => void} listener hears of other tabs' changes */
export function watchDraft(listener) {
  addEventListener(
    "storage",
    ({ key, newValue }) => key === DRAFT && listener(newValue ?? NO_DRAFT),
  );
}
