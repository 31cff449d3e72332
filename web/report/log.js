// The end of a bot's own log, with the referee's verdicts marked.

// A transcript puts a time, a process and a direction before each line.
const VERDICT_LINE = /^(\S+ \d+ . )?flip7: /;

/** @returns {Section} */
function logSection() {
  const section = drawnSection("log", "Log", () => {
    const { text = "", isKept, isCut } = DATA.own?.log ?? {};
    const about = isKept
      ? `${isCut ? "The end of what" : "What"} the bot printed, and the referee's verdicts.`
      : "What the bot printed was not kept. To have it here, play with --logs DIR.";
    const lines = text
      .split("\n")
      .map((line) => (VERDICT_LINE.test(line) ? html("mark", {}, `${line}\n`) : `${line}\n`));
    return [
      note(about),
      text ? printed("The log", ...lines) : panel(html("p", {}, "Nothing has been logged.")),
    ];
  });
  return {
    ...section,
    refresh() {
      const before = section.node.querySelector("pre");
      const isAtEnd = !before || before.scrollTop + before.clientHeight >= before.scrollHeight - 1;
      const top = before?.scrollTop ?? 0;
      section.refresh();
      const after = section.node.querySelector("pre");
      after?.scrollTo(0, isAtEnd ? after.scrollHeight : top);
    },
  };
}
