// axe-core's checks.
"use strict";

const { SCREENS } = require("../report_reader.js");

module.exports = {
  /** Each link is tried light on one screen and dark on the other. Only Chromium can be told to go dark. */
  async accessible(reader, { link: first = "", more, isChromium }) {
    for (const [index, link] of [first, ...more].entries()) {
      if (index > 0) await reader.go(link);
      if (link.includes("step")) await reader.untilText("#round", "Round");
      const screens = index % 2 ? [SCREENS.tiny, SCREENS.laptop] : [SCREENS.laptop, SCREENS.tiny];
      for (const [value, screen] of [
        ["dark", screens[0]],
        ["light", screens[1]],
      ]) {
        if (isChromium) await reader.page.emulateMediaFeatures([{ name: "prefers-color-scheme", value }]);
        await reader.resize(screen);
        await reader.assertAccessible();
        await reader.assertNothingSpills();
      }
    }
  },
};
