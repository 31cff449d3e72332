// So that a slow phone answers a tap at once, the slow part of an answer comes a frame after the quick part.
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";

export function afterPaint(work: () => void): void {
  requestAnimationFrame(() => setTimeout(work));
}

/** The value, a frame late. */
export function useDeferred<T>(value: T, first = value): T {
  const [late, setLate] = useState(first);
  useEffect(() => setLate(value), [value]);
  return late;
}

/** Shows `first` for one frame, and then its children. */
export function AfterPaint(props: {
  first: ComponentChildren;
  children: ComponentChildren;
}): ComponentChildren {
  return useDeferred(true, false) ? props.children : props.first;
}
