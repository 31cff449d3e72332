// Messages about trouble, which stay at the top of the page until they are dismissed.
import { html } from "../felt/elements.js";

const said = new Set<string>();

/** Shows a message, unless this page has shown it already. */
export function notify(message: string, link?: HTMLAnchorElement): void {
  if (said.has(message)) return;
  said.add(message);
  const dismiss = html("button", { type: "button" }, "OK");
  const notice = html(
    "div",
    { class: "notice" },
    html("p", {}, message, ...(link ? [" ", link] : [])),
    dismiss,
  );
  dismiss.onclick = () => notice.remove();
  document.getElementById("notices")?.append(notice);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
