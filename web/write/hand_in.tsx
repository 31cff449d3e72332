// Sending a bot to the league whose private link opened this page.
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Dialog } from "../shell/dialog";
import { Button } from "../shell/widgets";
import { packed } from "./files";
import type { Project } from "./project";
import { ratingText } from "./results";

const ASK_EVERY_MS = 1500;

interface Status {
  checking: boolean;
  cause: string | null;
  trial: { status: string; cause: string | null; elo: number; margin: number | null; anchor: string } | null;
}

/** What to say, and whether there is more to wait for. */
function tell({ checking, cause, trial }: Status, isTrial: boolean): [string, boolean] {
  if (!isTrial) {
    if (checking) return ["It was received, and is being checked…", true];
    return [
      cause
        ? `It was received, but the league says: ${cause}`
        : "It passed its check, and is now your entry.",
      false,
    ];
  }
  if (!trial || trial.status === "playing") return ["It is playing the house bots…", true];
  if (trial.status === "rejected") return [`It was rejected: ${trial.cause}`, false];
  const rating = ratingText({ elo: trial.elo, margin: trial.margin ?? Infinity });
  return [`It was rated ${rating}, with ${trial.anchor}. ${trial.cause ?? ""}`, false];
}

export function HandIn({ project, onClose }: { project: Project; onClose: () => void }): ComponentChildren {
  const [said, setSaid] = useState("");
  const [awaited, setAwaited] = useState<{ isTrial: boolean } | null>(null);
  const file = packed(project.name, project.files);
  const send = async (isTrial: boolean): Promise<void> => {
    setAwaited(null);
    setSaid("Sending…");
    const address = `../${isTrial ? "try/" : ""}${encodeURIComponent(file.name)}`;
    const response = await fetch(address, { method: "PUT", body: file }).catch(() => null);
    if (response?.status === 202) setAwaited({ isTrial });
    else if (response) setSaid(`It was not taken: ${(await response.text()).slice(0, 300)}`);
    else setSaid("It could not be sent. Check the connection, and try again.");
  };
  useEffect(() => {
    if (!awaited) return undefined;
    setSaid("It was received.");
    const timer = setInterval(async () => {
      const response = await fetch("../status.json").catch(() => null);
      if (!response?.ok) return;
      const [words, goesOn] = tell(await response.json(), awaited.isTrial);
      setSaid(words);
      if (!goesOn) clearInterval(timer);
    }, ASK_EVERY_MS);
    return () => clearInterval(timer);
  }, [awaited]);
  return (
    <Dialog title={`Hand in ${file.name}`} onClose={onClose}>
      <div class="stack">
        <p>
          <b>Hand in</b> makes this your entry, in place of any before it. <b>Try it</b> only checks and rates
          it on the league’s machine, and nobody else sees that.
        </p>
        <div class="row">
          <Button id="send" look="primary" onPress={() => send(false)}>
            Hand in
          </Button>
          <Button id="try" look="" onPress={() => send(true)}>
            Try it
          </Button>
          <a href="../">Your private page</a>
        </div>
        <p id="outcome" role="status">
          {said}
        </p>
      </div>
    </Dialog>
  );
}
