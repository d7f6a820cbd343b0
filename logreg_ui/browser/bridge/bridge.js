// Carries edits to Python, one message at a time, and brings a lost session back.
//
// A message holds every edit that is still unanswered, so sending it twice does no harm and losing
// one loses nothing. When in doubt it goes by the lifeline, with all that a new session needs.

import { box, showIf, write } from "../dom.js";
import * as address from "./address.js";
import { keepDraft, recall, remember, watchDraft } from "./memory.js";
import * as settings from "./settings.js";
import { exchange } from "./uploads.js";

const PATIENCE = 1500; // ms without an answer before trying again
const AWAY =
  "The server is not answering. Your changes are kept, and the fit will catch up when it is back.";

/** @typedef {(message: Message) => void} Sender */

/** @type {{quick?: Sender, lifeline?: Sender}} */
const senders = {};
const banner = box("banner");
/** The last answer to believe. @type {Answer | undefined} */
let last;
/** What a new session would be given. @type {Resumption} */
let resume = { link: null, memory: null };
/** A file that the server has lost. @type {string | null} */
let upload = null;
/** @type {(() => void)[]} */
const waiting = [];
let inFlight = 0;
let tries = 0;
let timer = 0;
let [connected, running, doubt] = [true, false, false];

/** Whether the picture may be behind what the user has done. */
export const isBusy = () => Boolean(inFlight || doubt || settings.unanswered().length);

/** Gives the session's id, once the server has all that was done so far. @returns {Promise<string>} */
export async function caughtUp() {
  await new Promise((done) => {
    waiting.push(() => done(null));
    sendAgain();
  });
  return last?.session ?? "";
}

function flush() {
  const post = doubt ? senders.lifeline : senders.quick;
  if (inFlight || !connected || !post || !isBusy()) return;
  inFlight = settings.nextRevision();
  post({
    revision: inFlight,
    session: last?.session ?? "",
    edits: settings.unanswered(),
    resume: doubt ? resume : null,
    upload,
  });
  settings.repaint();
  clearTimeout(timer);
  timer = setTimeout(retry, PATIENCE);
}

/** A new message abandons the work on the old one, so a slow fit is left alone unless outdated. */
function retry() {
  if (running && settings.latestRevision() === inFlight) {
    timer = setTimeout(retry, PATIENCE);
    return;
  }
  if (!running && ++tries > 1) say(AWAY);
  sendAgain();
}

function sendAgain() {
  [inFlight, doubt] = [0, true];
  flush();
}

/** @param {string} text */
function say(text) {
  write(banner, text);
  showIf(banner, text);
  document.documentElement.classList.toggle("ll-away", text === AWAY);
}

/** @param {Answer} answer @param {Sender} [sender] */
export function receive(answer, sender = senders.quick) {
  senders.quick = sender;
  const unaware = !answer.revision && answer.session !== last?.session;
  if (unaware && resume.link !== null) {
    doubt = true; // it shows a scene of its own, until it is told ours
    return flush();
  }
  if (inFlight && answer.revision >= inFlight) {
    [inFlight, tries, doubt, upload] = [0, 0, false, null];
    clearTimeout(timer);
    for (const done of waiting.splice(0)) done();
  } else if (inFlight && !doubt && answer.page !== last?.page) {
    [inFlight, doubt] = [0, true]; // the page that would have answered is gone
  }
  // Only this tab's own changes are kept. Another's may have been outdated since.
  const { draft } = answer.memory;
  const changed = answer.session === last?.session && draft !== last.memory.draft;
  if (changed && settings.get("draft") === undefined) keepDraft(draft);
  last = answer;
  // Until a session has heard from us, it does not know what this tab had set aside.
  resume = {
    link: answer.link,
    memory: (!answer.revision && doubt && resume.memory) || answer.memory,
  };
  settings.confirm(answer);
  if (settings.get("link") === undefined) address.follow(answer);
  // A typed number's own field shows its refusal.
  const refused = Object.entries(answer.refusals).filter(([key]) => !key.includes("typed."));
  if (connected) say(refused.map(([, why]) => why).join(" "));
  flush();
  exchange(answer).then((file) => {
    if (!file || upload) return;
    upload = file;
    sendAgain();
  });
}

/** What Streamlit tells a page that embeds it. It tells its own window too. @param {MessageEvent} event */
function onStatus({ source, data }) {
  if (source !== window || data?.stCommVersion !== 1) return;
  if (data.type === "SCRIPT_RUN_STATE_CHANGED") running = data.scriptRunState === "running";
  if (data.type === "SET_CURRENT_PAGE_NAME") address.refresh();
  if (data.type === "WEBSOCKET_DISCONNECTED") {
    [connected, running] = [false, false];
    say(AWAY);
  }
  if (data.error === "Connection error" && !connected) setTimeout(closeStreamlitsDialog, 50);
  if (data.type === "WEBSOCKET_CONNECTED" && !connected) {
    connected = true;
    sendAgain();
  }
}

/** It would cover the banner and the drawing, and its advice is for a developer. */
function closeStreamlitsDialog() {
  const dialog = [...document.querySelectorAll("[role=dialog]")].at(-1);
  dialog?.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape", bubbles: true }));
}

/** Back to other data opens that entry's link. Back to another page keeps the scene. */
function onBack() {
  const samePlace = history.state?.place === last?.place || !location.search;
  if (samePlace && settings.get("link") === undefined) return address.refresh();
  address.hold();
  settings.change("link", address.linkInAddress());
  sendAgain();
}

function onLeaving() {
  if (resume.memory && resume.link)
    remember(resume.memory, { link: resume.link, edits: settings.unanswered() });
}

export function start() {
  const { memory, unsaved } = recall();
  resume = { link: unsaved?.link ?? (address.isLong() ? address.linkInAddress() : null), memory };
  doubt = Boolean(
    memory &&
      (memory.secret || memory.draft || Object.keys({ ...memory.shelf, ...memory.names }).length),
  );
  settings.replay(unsaved?.edits ?? []);
  settings.connect(flush);
  watchDraft((draft) => settings.change("draft", draft));
  addEventListener("message", onStatus);
  addEventListener("popstate", onBack);
  addEventListener("pagehide", onLeaving);
  banner.setAttribute("role", "status");
  say("");
}

/** @param {HTMLElement} parent @param {Sender} sender */
export function holdLifeline(parent, sender) {
  senders.lifeline = sender;
  if (banner.parentNode !== parent) parent.append(banner);
  if (senders.quick) flush();
}
