// A double tap on a button is one tap. Its second half would press whatever has come under the finger, which
// may delete a bot or move for the next player. A button that is meant to be tapped fast has data-repeats.

const SOON_MS = 300;
const NEAR_PX = 24;

let first: MouseEvent | null = null;

function isSecondHalf({ timeStamp, clientX, clientY }: MouseEvent): boolean {
  if (!first || timeStamp - first.timeStamp >= SOON_MS) return false;
  return Math.hypot(clientX - first.clientX, clientY - first.clientY) < NEAR_PX;
}

function screen(event: MouseEvent): void {
  const isFromKey = event.detail === 0;
  if (isFromKey) return;
  if (isSecondHalf(event)) {
    event.preventDefault();
    event.stopPropagation();
  } else if (event.type === "click") {
    first = (event.target as Element).closest("button:not([data-repeats]), summary") ? event : null;
  }
}

export function ignoreSecondTaps(): void {
  // The press would move the focus.
  addEventListener("mousedown", screen, { capture: true });
  addEventListener("click", screen, { capture: true });
}
