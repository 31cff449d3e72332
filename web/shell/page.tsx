// What every page has: the menu, the theme, offline use, and a message when something goes wrong.
import { type ComponentChildren, render } from "preact";
import * as v from "valibot";
import { HOME, PARTS, pageOf } from "../parts.mjs";
import { ignoreSecondTaps } from "./double_tap";
import { messageOf, notify } from "./notices";
import { Setting } from "./storage";
import "../felt/felt.css";
import "./shell.css";

const theme = new Setting<"light" | "dark" | null>(
  { key: "theme", noun: "choice of theme", format: 1, schema: v.nullable(v.picklist(["light", "dark"])) },
  null,
);

function showTheme(): void {
  document.documentElement.dataset.theme = theme.get() ?? "";
}

function switchTheme(): void {
  const usual = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const other = usual === "dark" ? "light" : "dark";
  theme.update((chosen) => (chosen === other ? null : other));
  showTheme();
}

function Menu({ current }: { current: string }): ComponentChildren {
  return (
    <header class="menu">
      <a class="logo" href={pageOf(HOME)} aria-label="flip7 home">
        <img src="icon.svg" alt="" width="32" height="32" />
        <span class="wide">flip7</span>
      </a>
      <nav aria-label="Site">
        {PARTS.map((part) => (
          <a key={part.name} href={pageOf(part)} aria-current={part.name === current ? "page" : undefined}>
            <span class="wide">{part.title}</span>
            <span class="narrow">{part.brief}</span>
          </a>
        ))}
      </nav>
      <button type="button" class="theme" aria-label="Switch between light and dark" onClick={switchTheme}>
        <svg viewBox="0 0 20 20" aria-hidden="true">
          <circle cx="10" cy="10" r="8" fill="none" stroke="currentColor" stroke-width="2" />
          <path d="M10 2a8 8 0 0 1 0 16z" fill="currentColor" />
        </svg>
      </button>
    </header>
  );
}

/** Browsers offer this only over HTTPS and on loopback, and not where storage is blocked. */
async function keepOffline(part: string): Promise<void> {
  const workers = navigator.serviceWorker;
  const ask = (): void => workers.controller?.postMessage(part);
  workers.onmessage = () => (document.documentElement.dataset.offline = "ready");
  workers.oncontrollerchange = ask;
  await workers.register("flip7-offline.js");
  (await workers.ready).active?.postMessage(part);
}

function sayBroken(error: unknown): void {
  const isTooOld = typeof WebAssembly === "undefined" || error instanceof WebAssembly.CompileError;
  notify(
    isTooOld
      ? "This browser cannot run the game's WebAssembly. Update it, or try another."
      : `Something went wrong: ${messageOf(error)}. Your work is saved, so try reloading the page.`,
  );
}

/** Shows the part of that name. `prepare` gives what goes under the menu, which should be a <main>. */
export async function startPage(
  part: string,
  prepare: () => ComponentChildren | Promise<ComponentChildren>,
): Promise<void> {
  addEventListener("error", (event) => sayBroken(event.error ?? event.message));
  addEventListener("unhandledrejection", (event) => sayBroken(event.reason));
  addEventListener("storage", showTheme);
  // A link that is pasted over this page's address differs only after the #, which loads nothing by itself.
  addEventListener("hashchange", () => location.reload());
  ignoreSecondTaps();
  showTheme();
  const root = document.getElementById("page") as HTMLElement;
  const show = (content: ComponentChildren): void =>
    render([<Menu key="menu" current={part} />, content], root);
  root.replaceChildren();
  show(<p class="unstarted">Shuffling…</p>);
  show(await prepare());
  keepOffline(part).catch(() => (document.documentElement.dataset.offline = "unavailable"));
}
