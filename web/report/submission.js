// The state of an entrant's latest submission, and the button that hands in another.

/** @typedef {{tone: "good" | "busy" | "bad" | "none", headline: string, more: string}} State */

const STATE_SIGNS = { good: "✓", busy: "…", bad: "✕", none: "–" };

/** @param {Own} own @returns {State} */
function stateOf({ submission, cause }) {
  if (!submission) return { tone: "bad", headline: "It could not start", more: "" };
  const { status, isPending } = submission;
  if (isPending || news.isChecking) {
    return {
      tone: "busy",
      headline: "Your submission is being checked",
      more: "This page will show the result.",
    };
  }
  if (status === "missing") return { tone: "none", headline: "Nothing has been handed in", more: "" };
  if (status === "rejected" || cause) {
    const more = status === "rejected" ? "" : " Your last good version plays on meanwhile.";
    return {
      tone: "bad",
      headline: "Your submission was rejected",
      more: `Mend this, and hand it in again.${more}`,
    };
  }
  if (status === "rated") {
    return { tone: "good", headline: "Your bot is rated", more: "It needs no more games." };
  }
  return {
    tone: "busy",
    headline: "Your bot is playing",
    more: "It passed its check, and its rating is settling.",
  };
}

/** @param {Own} own */
function drawSubmission(own) {
  const { tone, headline, more } = stateOf(own);
  const { fileName, submitted, checkLines, deadline } = own.submission ?? {};
  const file = fileName ? [named(fileName), submitted ? ", " : ""] : [];
  const cause = tone === "busy" ? null : own.cause;
  return [
    html(
      "div",
      { class: `state ${tone}`, role: "status" },
      html("i", { "aria-hidden": "true" }, STATE_SIGNS[tone]),
      html("div", {}, html("h3", {}, headline), html("p", {}, more)),
    ),
    ...(cause ? [printed("What is wrong", cause)] : []),
    ...(fileName || submitted ? [note("Handed in: ", ...file, submitted ? timeOf(submitted) : "")] : []),
    ...(checkLines
      ? [note("What ", html("code", {}, "flip7 check"), " said:"), printed("The check", checkLines)]
      : []),
    ...(deadline ? [note("The deadline is ", timeOf(deadline), ".")] : []),
  ];
}

/** @param {File} file @returns {Promise<string>} What became of it. */
async function upload(file) {
  const mostBytes = DATA.own?.submission?.mostBytes;
  if (mostBytes && file.size > mostBytes) {
    return `${file.name} was not sent, since it is over the limit of ${counted(mostBytes, "byte")}.`;
  }
  try {
    const response = await fetch(`./${encodeURIComponent(file.name)}`, { method: "PUT", body: file });
    if (response.status === 202) return `${file.name} was received.`;
    const isPlain = response.headers.get("Content-Type")?.startsWith("text/plain");
    const reason = isPlain ? await response.text() : `the answer was ${response.status}.`;
    return `${file.name} was refused: ${reason}`;
  } catch {
    return `${file.name} could not be sent. Check the connection, and try again.`;
  }
}

/** @returns {Section} */
function submissionSection() {
  const state = html("div", { class: "stack" });
  const chooser = html("input", { id: "file", type: "file", hidden: "" });
  const outcome = html("p", { id: "upload-outcome", role: "status" });
  const hint = note();
  const choose = button({ id: "upload", class: "primary" }, "Upload a bot", () => chooser.click());
  chooser.onchange = async () => {
    const file = chooser.files?.[0];
    if (!file) return;
    outcome.textContent = `Sending ${file.name}…`;
    outcome.textContent = await upload(file);
    chooser.value = ""; // So that the same file, mended, can be chosen again.
    news.askNow();
  };
  const uploads = DATA.own?.submission?.mostBytes
    ? [html("div", { class: "upload" }, choose, chooser, hint), outcome]
    : [];
  return {
    id: "submission",
    title: "Submission",
    node: sectionNode("submission", "Submission", panel(state, ...uploads)),
    refresh() {
      if (DATA.own) redraw(state, drawSubmission(DATA.own));
      const refusal = DATA.own?.submission?.uploadRefusal;
      choose.disabled = Boolean(refusal);
      hint.textContent = refusal ?? "One source file, or a zip or tar archive of the bot's folder.";
    },
  };
}
