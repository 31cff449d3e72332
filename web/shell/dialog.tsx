// Modal dialogs. Opening or closing one restyles the whole page, so the screen shows the change first.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { AfterPaint, afterPaint } from "./after_paint";

interface DialogProps {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}

/** Takes the open dialog off the screen. `then` must stop rendering it. */
export function dismiss(then: () => void): void {
  document.querySelector("dialog")?.setAttribute("hidden", "");
  afterPaint(then);
}

function Modal({ title, onClose, children }: DialogProps): ComponentChildren {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const node = dialog.current;
    node?.showModal();
    return () => node?.close();
  }, []);
  return (
    <dialog ref={dialog} aria-label={title} onClose={onClose}>
      <div class="heading">
        <h2>{title}</h2>
        <button type="button" class="quiet" onClick={() => dismiss(onClose)}>
          Close
        </button>
      </div>
      {children}
    </dialog>
  );
}

/** It is open for as long as it is rendered. */
export function Dialog(props: DialogProps): ComponentChildren {
  return (
    <AfterPaint first={<div class="backdrop" />}>
      <Modal {...props} />
    </AfterPaint>
  );
}
