// Carries changes to Python, one message at a time, and keeps the address bar up to date.
//
// A message holds every change that is still unanswered, so sending it twice does no harm and
// losing one loses nothing. If the server has forgotten this tab, it gets the scene back too.

import * as settings from "./settings.js";

const PATIENCE = 1500; // ms without an answer before trying again
const ADDRESS_PAUSE = 120; // ms; browsers refuse more than about ten changes of address a second

/** @type {(message: object) => void} */
let post;
/** @type {BridgeMessage | undefined} */
let last;
let inFlight = 0;
/** A link for Python to start from. @type {string | null} */
let restore = null;
let timer = 0;
let addressTimer = 0;
let written = Number.NEGATIVE_INFINITY;

function flush() {
  if (inFlight || (restore === null && !settings.unanswered().length)) return;
  inFlight = settings.nextRevision();
  post({ revision: inFlight, restore, changes: settings.unanswered() });
  clearTimeout(timer);
  timer = setTimeout(retry, PATIENCE);
}

/** A new message abandons the work on the old one, so a slow fit is left alone unless outdated. */
function retry() {
  const working = document.querySelector(".st-key-progress [role=progressbar]");
  if (working && settings.latestRevision() === inFlight) {
    timer = setTimeout(retry, PATIENCE);
    return;
  }
  inFlight = 0;
  flush();
}

/** @param {BridgeMessage} message @param {(message: object) => void} sender */
export function receive(message, sender) {
  post = sender;
  settings.connect(flush);
  const before = last;
  if (before ? message.session !== before.session : message.awaitsFragment) {
    restore ??= before ? before.query : location.hash.slice(1);
    inFlight = 0;
  } else if (inFlight && message.revision >= inFlight) {
    restore = null;
    inFlight = 0;
  } else if (message.page !== before?.page) {
    inFlight = 0; // the page that would have answered is gone
  }
  last = message;
  if (!inFlight) clearTimeout(timer);
  if (restore === null) {
    settings.confirm(message.settings, message.revision);
    showAddress(message);
  }
  flush();
}

/** Replaces the history entry, where `st.query_params` would add one. @param {BridgeMessage} message */
function showAddress({ query, safeLength }) {
  if (query === null) return;
  const embedding = [...new URLSearchParams(location.search)].filter(([key]) =>
    key.startsWith("embed"),
  );
  const start = embedding.length ? `?${new URLSearchParams(embedding)}&` : "?";
  // A server never sees what follows "#", so its limit on length does not apply there.
  const address = query.length <= safeLength ? start + query : `${start}long=1#${query}`;
  clearTimeout(addressTimer);
  if (location.search + location.hash === address) return;
  const write = () => {
    written = performance.now();
    history.replaceState(history.state, "", location.pathname + address);
  };
  const wait = written + ADDRESS_PAUSE - performance.now();
  if (wait > 0) addressTimer = setTimeout(write, wait);
  else write();
}
