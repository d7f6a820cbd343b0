import assert from "node:assert/strict";
import test from "node:test";

test("the address ends on the last link, and stays under Safari's limit", async ({ mock }) => {
  let now = 0;
  const writes = [];
  mock.timers.enable({ apis: ["setTimeout"] });
  mock.method(performance, "now", () => now);
  Object.assign(globalThis, {
    window: globalThis,
    parent: globalThis,
    requestAnimationFrame: () => 1,
    location: new URL("http://localhost/"),
  });
  globalThis.history = {
    replaceState(state, _, address) {
      writes.push(now);
      Object.assign(globalThis, { location: new URL(address, location) }).history.state = state;
    },
  };
  const { follow } = await import("../../logreg_ui/browser/bridge/address.js");

  for (let step = 1; step <= 3100; step++) {
    if (step <= 3000) follow({ link: `seed=${step}&v=1`, safeLength: 7000, place: "a", page: "" });
    if (step === 10) assert.equal(location.search, "?seed=10&v=1");
    now += 20;
    mock.timers.tick(20);
  }
  assert.equal(location.search, "?seed=3000&v=1");
  const busiest = Math.max(
    ...writes.map((from) => writes.filter((at) => at >= from && at < from + 30_000).length),
  );
  assert.ok(busiest < 100, `${busiest} changes in 30 seconds`);
});
