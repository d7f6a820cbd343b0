// Keeps a lesson's answers on the course site that launched it, and reports the marks: SCORM 1.2.

import { host } from "../lesson/host.js";
import { isRight, tally } from "../lesson/marking.js";

const MOST_KEPT = 4096; // characters of suspend_data
const TYPES = { choice: "choice", number: "numeric", goal: "performance" };

/** The site puts it in a window above this one, or above the one that opened it. @returns {any} */
function findApi() {
  for (const start of [window, window.top?.opener]) {
    for (let frame = start; frame; frame = frame.parent === frame ? null : frame.parent) {
      try {
        if (frame.API) return frame.API;
      } catch {} // a frame of another origin
    }
  }
}

/** As 0000:00:00. @param {number} ms */
const timeSpan = (ms) =>
  [ms / 3_600_000, (ms / 60_000) % 60, (ms / 1000) % 60]
    .map((part) => String(Math.floor(part)).padStart(2, "0"))
    .join(":");

/** Without a site, the lesson goes on as any saved page does. @param {LessonView} lesson */
export function reportToCourse(lesson) {
  const api = findApi();
  if (String(api?.LMSInitialize("")) !== "true") return;
  const set = (/** @type {string} */ name, /** @type {unknown} */ value) =>
    String(api.LMSSetValue(`cmi.${name}`, String(value))) === "true";
  // The site's copy is the only one: a browser in a computer room is not one student's.
  let kept = String(api.LMSGetValue("cmi.suspend_data"));
  const reported = new Set();
  let [first, finished] = [true, false];

  /** @param {import("../lesson/host.js").Entry[]} entries */
  function reportAnswers(entries) {
    lesson.steps.forEach((step, k) => {
      const { given } = entries[k];
      if (given === undefined || !step.kind || reported.has(k)) return;
      reported.add(k);
      if (first) return; // it was answered on an earlier visit
      const name = `interactions.${api.LMSGetValue("cmi.interactions._count") || 0}`;
      set(`${name}.id`, `step-${k + 1}`);
      set(`${name}.type`, TYPES[step.kind]);
      set(`${name}.student_response`, step.kind === "choice" ? "abcdefgh"[Number(given)] : given);
      set(`${name}.result`, isRight(step, given) ? "correct" : "wrong");
    });
    first = false;
  }

  /** @param {LessonView} _lesson @param {import("../lesson/host.js").Progress} progress */
  function write(_lesson, { entries, step }) {
    const { asked, answered, right } = tally(lesson.steps, entries);
    const brief = entries.map(({ left, ...entry }, k) => ({
      ...entry,
      left: left && `step=${k + 1}`,
    }));
    const whole = (/** @type {typeof entries} */ own) =>
      JSON.stringify({ id: lesson.id, entries: own, step });
    kept = whole(entries);
    reportAnswers(entries);
    const taken = set("suspend_data", kept.length > MOST_KEPT ? whole(brief) : kept);
    set("core.lesson_location", step);
    if (answered) {
      set("core.score.min", 0);
      set("core.score.max", 100);
      set("core.score.raw", Number(((100 * right) / asked).toFixed(2)));
    }
    const done = asked ? answered === asked : entries.every(({ left }) => left !== undefined);
    set("core.lesson_status", done ? "completed" : "incomplete");
    set("core.exit", "suspend");
    return String(api.LMSCommit("")) === "true" && taken;
  }

  // Answers to an earlier version of the lesson would be to other questions.
  Object.assign(host, {
    canStartAgain: false,
    write,
    read: () => (kept.includes(lesson.id) ? kept : ""),
  });
  addEventListener("pagehide", () => {
    if (finished) return;
    finished = true;
    set("core.session_time", timeSpan(performance.now()));
    api.LMSFinish("");
  });
}
