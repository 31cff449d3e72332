// The ten-line Python bot, in JavaScript.
"use strict";
const lines = require("node:readline").createInterface({ input: process.stdin });

lines.on("line", (line) => {
  const ask = JSON.parse(line);
  if (ask.type === "hello") {
    console.log(JSON.stringify({ type: "ready" }));
  } else if (ask.type === "turn" || ask.type === "target") {
    const hit = ask.type === "turn" && ask.players[ask.you].points < 25;
    console.log(JSON.stringify({ id: ask.id, move: hit ? "hit" : ask.legal[0] }));
  }
});
