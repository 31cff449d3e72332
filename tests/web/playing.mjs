// Playing a game in the page, for tests and the benchmark.

/** Storage in which the bots take no time. */
export function hurried(changes = {}) {
  const value = { pace: "instant", showsTips: false, tipsSeen: [], lineUp: null, ...changes };
  return { "flip7/play": { format: 1, saved: 1, value } };
}

/** Waits until the game wants something, and says what: asking, paused or over. */
export async function rest(visitor) {
  const state = () => document.querySelector("main:not([data-state=running])")?.dataset.state;
  return (await visitor.page.waitForFunction(state, { polling: 10 })).jsonValue();
}

/**
 * Plays as `stay-at 25` does, from inside the page, until the game is over or `stopAt` matches an element.
 * Returns the tips that it saw.
 */
export function playUntil(visitor, stopAt = "nothing") {
  return visitor.page.evaluate(async (stop) => {
    const find = (selector) => document.querySelector(selector);
    const tips = [];
    for (let state; (state = find("main").dataset.state) !== "over";) {
      if (state !== "running") {
        if (find(stop)) break;
        if (find(".tip")) tips.push(find(".tip").lastChild.textContent);
        const points = Number(/on (-?\d+)/.exec(find(".caption b").textContent)?.[1]);
        (find("#go-on") ?? find(".offer.default") ?? find(points < 25 ? "#hit" : "#stay")).click();
      }
      await new Promise((resolve) => setTimeout(resolve));
    }
    return tips;
  }, stopAt);
}

export const A_TURN = "#hit[aria-disabled=false]";
