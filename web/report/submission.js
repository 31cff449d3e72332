// An entrant's uploads: the state of their latest entry and of their latest trial, and the buttons for more.

/** @typedef {{tone: "good" | "busy" | "bad" | "none", headline: string, more: string}} State */

const STATE_SIGNS = { good: "✓", busy: "…", bad: "✕", none: "–" };

/** What is wrong with the latest entry, if anything. @param {Own} own @param {Submission} submission */
function troubleOf({ benched, number }, { status, isRefused }) {
  const playsOn = status === "rejected" ? "" : " Your last good version plays on.";
  if (benched !== null) return ["Your new version was set aside for its faults", playsOn];
  if (status === "rejected" || isRefused) return ["Your entry was rejected", playsOn];
  const bot = field.bots[field.rowOf({ entrant: DATA.own?.entrant ?? "", number: number ?? 0 })];
  return bot && faultsInWords(bot) ? ["Your bot plays, but it has faults", " Each one forfeits a game."] : [];
}

/** @param {Own} own @returns {State} */
function stateOf(own) {
  if (!own.submission) return { tone: "bad", headline: "It could not start", more: "" };
  const { status, isPending, isClosed } = own.submission;
  if (isPending || news.status.checking) {
    return { tone: "busy", headline: "Your entry is being checked", more: "This page will show the result." };
  }
  if (status === "missing") {
    return { tone: "none", headline: `Nothing ${isClosed ? "was" : "has been"} handed in`, more: "" };
  }
  const [headline, more] = troubleOf(own, own.submission);
  if (headline) {
    return { tone: "bad", headline, more: (isClosed ? "" : "Mend it, and hand it in again.") + more };
  }
  if (own.cause) return { tone: "bad", headline: "Something is wrong", more: "" };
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
  const cause = isPending || news.status.checking ? null : own.cause;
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
 * @implements {Section}
 */
class UploadSection {
  state = html("div", { class: "state", role: "status" });
  hint = note();
  outcome = html("p", { class: "upload-outcome", role: "status" });
  details = html("div", { class: "stack" });

  /**
   * @param {string} id @param {string} title @param {string} label @param {string} folder Where files go.
   * @param {(own: Own) => {state: ?State, hint: string, details: HTMLElement[]}} describe
   */
  constructor(id, title, label, folder, describe) {
    this.id = id;
    this.title = title;
    this.describe = describe;
    // It lies outside the view, which may be drawn anew while the reader is choosing a file.
    const chooser = document.body.appendChild(html("input", { id: `${id}-file`, type: "file", hidden: "" }));
    this.button = button({ id: `${id}-button` }, label, () => chooser.click());
    this.button.classList.toggle("primary", id === "submission");
    this.row = html("div", { class: "upload" }, this.button, this.hint);
    const summary = html("div", { class: "stack" }, this.state, this.row, this.outcome);
    this.node = sectionNode(id, title, panel(summary, this.details));
    chooser.onchange = async () => {
      const file = chooser.files?.[0];
      if (!file) return;
      this.outcome.textContent = `Sending ${file.name}…`;
      this.outcome.textContent = await upload(folder, file);
      chooser.value = ""; // So that the same file, mended, can be chosen again.
      summary.scrollIntoView({ block: "nearest" });
      news.askNow();
    };
  }

  refresh() {
    const own = /** @type {Own} */ (DATA.own);
    const { state, hint, details } = this.describe(own);
    const { mostBytes, isClosed, uploadRefusal } = own.submission ?? {};
    this.state.hidden = !state;
    redraw(this.state, state ? drawState(state) : []);
    this.row.hidden = !mostBytes || Boolean(isClosed);
    this.button.disabled = Boolean(uploadRefusal);
    this.hint.textContent = uploadRefusal ?? hint;
    redraw(this.details, details);
  }
}

/** @param {Trial} trial @returns {State} */
function stateOfTrial({ status, elo, margin, games, file, cause, anchor }) {
  const name = file ?? "Your file";
  if (status === "playing") {
    return { tone: "busy", headline: `${name} is being tried`, more: "This page will show the result." };
  }
  if (status === "rejected") {
    return { tone: "bad", headline: `${name} would be rejected`, more: "Mend it, and try again." };
  }
  const scale = anchor ? `, where ${anchor.replace(/=(?=[^=]*$)/, " is ")}` : "";
  const source = `${counted(games ?? 0, "game")} against the house bots`;
  const rating =
    elo === null
      ? "could not be rated"
      : `plays at ${Math.round(elo)}${margin === null ? "" : ` ±${Math.round(margin)}`} Elo`;
  return {
    tone: cause ? "bad" : "good",
    headline: `${name} ${rating}`,
    more: `That is from ${source}${scale}. It has not been handed in.`,
  };
}

// Each of these serves every view, so that what it says of an upload lasts.

const submissionSection = once(
  () =>
    new UploadSection("submission", "Your entry", "Hand in a bot", "./", (own) => ({
      state: stateOf(own),
      hint: "One source file, or a zip or tar archive of the bot's folder.",
      details: [...drawDeadline(own.submission), ...drawEntryDetails(own)],
    })),
);

const trialSection = once(
  () =>
    new UploadSection("trial", "Try it", "Try a bot", "./try/", () => {
      const { trial } = news.status;
      return {
        state: trial ? stateOfTrial(trial) : null,
        hint: "It is checked, and plays the house bots. Nobody else sees it, and your entry stays as it is.",
        details: trial?.cause ? [printed("What went wrong in the trial", trial.cause)] : [],
      };
    }),
);
