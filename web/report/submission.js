// The state of an entrant's latest submission, and the button that hands in another.

/** @typedef {{tone: "good" | "busy" | "bad" | "none", headline: string, more: string}} State */

const STATE_SIGNS = { good: "✓", busy: "…", bad: "✕", none: "–" };

/** What is wrong with the latest entry, if anything. @param {Own} own @param {Submission} submission */
function troubleOf({ benched, number }, { status, isRefused }) {
  const playsOn = status === "rejected" ? "" : " Your last good version plays on.";
  if (status === "rejected" || isRefused) return ["Your entry was rejected", playsOn];
  if (benched !== null) return ["Your new version was set aside for its faults", playsOn];
  const bot = field.bots[field.rowOf({ entrant: DATA.own?.entrant ?? "", number: number ?? 0 })];
  return bot && faultsInWords(bot) ? ["Your bot plays, but it has faults", " Each one forfeits a game."] : [];
}

/** @param {Own} own @returns {State} */
function stateOf(own) {
  if (!own.submission) return { tone: "bad", headline: "It could not start", more: "" };
  const { status, isPending, isClosed } = own.submission;
  if (isPending || news.isChecking) {
    return { tone: "busy", headline: "Your entry is being checked", more: "This page will show the result." };
  }
  if (status === "missing") {
    return { tone: "none", headline: `Nothing ${isClosed ? "was" : "has been"} handed in`, more: "" };
  }
  const [headline, more] = troubleOf(own, own.submission);
  if (headline) {
    return { tone: "bad", headline, more: (isClosed ? "" : "Mend it, and hand it in again.") + more };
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

/** @param {State} state */
function drawState({ tone, headline, more }) {
  return [
    html("i", { class: tone, "aria-hidden": "true" }, STATE_SIGNS[tone]),
    html("div", {}, html("h3", {}, headline), html("p", {}, more)),
  ];
}

/** @param {Own} own */
function drawEntryDetails(own) {
  const { fileName, submitted, checkLines, isPending } = own.submission ?? {};
  const file = fileName ? [named(fileName), submitted ? ", " : ""] : [];
  const cause = isPending || news.isChecking ? null : own.cause;
  return [
    ...(cause ? [printed("What is wrong", cause)] : []),
    ...(fileName || submitted ? [note("Handed in: ", ...file, submitted ? timeOf(submitted) : "")] : []),
    ...(checkLines
      ? [note("What ", html("code", {}, "flip7 check"), " said:"), printed("The check", checkLines)]
      : []),
  ];
}

/** @param {?Submission} submission @returns {HTMLElement[]} */
function drawDeadline(submission) {
  if (!submission?.deadline) return [];
  const time = timeOf(submission.deadline);
  const words = submission.isClosed
    ? ["Your deadline passed on ", time, ", so nothing more can be handed in."]
    : ["Your deadline is ", time, "."];
  return [html("p", { id: "deadline" }, ...words)];
}

/** @param {string} folder Beside the page. @param {File} file @returns {Promise<string>} The outcome. */
async function upload(folder, file) {
  const mostBytes = DATA.own?.submission?.mostBytes;
  if (mostBytes && file.size > mostBytes) {
    return `${file.name} was not sent, since it is over the limit of ${counted(mostBytes, "byte")}.`;
  }
  try {
    const response = await fetch(folder + encodeURIComponent(file.name), { method: "PUT", body: file });
    if (response.status === 202) return `${file.name} was received.`;
    const isPlain = response.headers.get("Content-Type")?.startsWith("text/plain");
    const reason = isPlain ? await response.text() : `the answer was ${response.status}.`;
    return `${file.name} was refused: ${reason}`;
  } catch {
    return `${file.name} could not be sent. Check the connection, and try again.`;
  }
}

/**
 * A verdict, with the button that sends a file right under it, and what became of that. Long details go after
 * these, so that a phone shows all three together.
 */
class Uploader {
  state = html("div", { class: "state", role: "status" });
  hint = note();
  outcome = html("p", { class: "upload-outcome", role: "status" });

  /** @param {string} id @param {string} label @param {string} folder */
  constructor(id, label, folder) {
    // It lies outside the view, which may be drawn anew while the reader is choosing a file.
    const chooser = document.body.appendChild(html("input", { id: `${id}-file`, type: "file", hidden: "" }));
    this.button = button({ id, class: "primary" }, label, () => chooser.click());
    this.row = html("div", { class: "upload" }, this.button, this.hint);
    this.node = html("div", { class: "stack" }, this.state, this.row, this.outcome);
    chooser.onchange = async () => {
      const file = chooser.files?.[0];
      if (!file) return;
      this.outcome.textContent = `Sending ${file.name}…`;
      this.outcome.textContent = await upload(folder, file);
      chooser.value = ""; // So that the same file, mended, can be chosen again.
      this.node.scrollIntoView({ block: "nearest" });
      news.askNow();
    };
  }

  /** @param {?State} state @param {boolean} isOffered @param {string} hint */
  show(state, isOffered, hint) {
    const refusal = DATA.own?.submission?.uploadRefusal;
    this.state.hidden = !state;
    redraw(this.state, state ? drawState(state) : []);
    this.row.hidden = !isOffered;
    this.button.disabled = Boolean(refusal);
    this.hint.textContent = refusal ?? hint;
  }
}

/** @returns {Section} */
function makeSubmissionSection() {
  const uploader = new Uploader("upload", "Hand in a bot", "./");
  const details = html("div", { class: "stack" });
  return {
    id: "submission",
    title: "Your entry",
    node: sectionNode("submission", "Your entry", panel(uploader.node, details)),
    refresh() {
      if (!DATA.own) return;
      const { submission } = DATA.own;
      const isOffered = Boolean(submission?.mostBytes && !submission.isClosed);
      uploader.show(
        stateOf(DATA.own),
        isOffered,
        "One source file, or a zip or tar archive of the bot's folder.",
      );
      redraw(details, [...drawDeadline(submission), ...drawEntryDetails(DATA.own)]);
    },
  };
}

/** One serves every view, so that what it says of an upload lasts. */
const submissionSection = once(makeSubmissionSection);
