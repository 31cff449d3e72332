// For `make bench-pages`.
"use strict";

/** Runs in the page from its start. Gives the time of the first frame that has everything. */
function noteWhenDrawn() {
  window.drawnAt = new Promise((done) => {
    const look = () => {
      const isDrawn = document.querySelector(".rating") && !document.querySelector("[aria-busy=true]");
      requestAnimationFrame(isDrawn ? () => setTimeout(() => done(performance.now())) : look);
    };
    look();
  });
}

module.exports = {
  /** Returns the milliseconds that each opening took, on the clock and of the page's process. */
  async opening(reader, { times }) {
    const { identifier } = await reader.page.evaluateOnNewDocument(noteWhenDrawn);
    const session = await reader.page.createCDPSession();
    await session.send("Performance.enable");
    const used = async () => {
      const { metrics } = await session.send("Performance.getMetrics");
      return 1000 * metrics.find(({ name }) => name === "ProcessTime").value;
    };
    const taken = { clock: [], processor: [] };
    while (taken.clock.length < times) {
      const before = await used();
      await reader.page.reload();
      taken.clock.push(await reader.page.evaluate(() => window.drawnAt));
      taken.processor.push((await used()) - before);
    }
    await reader.page.removeScriptToEvaluateOnNewDocument(identifier);
    return taken;
  },
};
