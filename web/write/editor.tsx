// CodeMirror, on one file at a time.
import { indentWithTab } from "@codemirror/commands";
import { javascript } from "@codemirror/lang-javascript";
import { python } from "@codemirror/lang-python";
import { HighlightStyle, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, Prec } from "@codemirror/state";
import { Decoration, EditorView, keymap } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { basicSetup } from "codemirror";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { languageOf } from "./files";

/** write.css has the colours, for each theme. */
const HIGHLIGHTS = HighlightStyle.define([
  { tag: tags.keyword, class: "code-keyword" },
  { tag: [tags.string, tags.regexp], class: "code-string" },
  { tag: [tags.number, tags.bool, tags.null], class: "code-number" },
  { tag: tags.comment, class: "code-comment" },
  { tag: tags.function(tags.definition(tags.variableName)), class: "code-name" },
]);

/** The rest of a long line hangs further in than its start, so that it cannot be taken for a line of code. */
const HANGING_INDENT = EditorView.decorations.of(({ state: { doc }, viewport }) => {
  const lines = [];
  for (let at = viewport.from; at <= viewport.to;) {
    const { from, to, text } = doc.lineAt(at);
    const indent = `min(${text.search(/[^ ]|$/) + 2}ch, 40vw)`;
    const style = `padding-left: calc(6px + ${indent}); text-indent: calc(-1 * ${indent})`;
    if (!text.includes("\t")) lines.push(Decoration.line({ attributes: { style } }).range(from));
    at = to + 1;
  }
  return Decoration.set(lines);
});

export interface Pointer {
  line: number;
  message: string;
}

interface EditorProps {
  name: string;
  text: string;
  /** A line to mark and go to, whenever this is a new object. */
  pointer: Pointer | null;
  onChange: (text: string) => void;
  onRun: () => void;
}

function stateFor(latest: { current: EditorProps }): EditorState {
  const { name, text } = latest.current;
  const language = languageOf(name);
  return EditorState.create({
    doc: text,
    extensions: [
      Prec.highest(keymap.of([{ key: "Mod-Enter", run: () => (latest.current.onRun(), true) }])),
      basicSetup,
      keymap.of([indentWithTab]),
      lintGutter(),
      EditorView.lineWrapping,
      HANGING_INDENT,
      syntaxHighlighting(HIGHLIGHTS),
      language === "python" ? [python(), indentUnit.of("    ")] : javascript(),
      EditorView.contentAttributes.of({
        "aria-label": name,
        "aria-describedby": "editor-keys",
        tabindex: "0",
      }),
      EditorView.updateListener.of(
        ({ docChanged, state }) => docChanged && latest.current.onChange(state.doc.toString()),
      ),
    ],
  });
}

export function Editor(props: EditorProps): ComponentChildren {
  const { name, text, pointer } = props;
  const latest = useRef(props);
  latest.current = props;
  const holder = useRef<HTMLDivElement>(null);
  const [view] = useState(() => new EditorView());
  /** Each file keeps its cursor and its undo history. */
  const [states] = useState(() => new Map<string, EditorState>());
  useLayoutEffect(() => {
    holder.current?.append(view.dom);
    return () => view.destroy();
  }, []);
  useLayoutEffect(() => {
    const kept = states.get(name);
    view.setState(kept?.doc.eq(kept.toText(text)) ? kept : stateFor(latest));
    // A file opens at the function that a starter or a lesson leaves to be changed.
    const start = view.state.doc.toString().search(/^(def|function) choose\(/m);
    if (!kept && start > 0) view.dispatch({ selection: { anchor: start } });
    if (!kept && text === "") view.focus();
    requestAnimationFrame(() => {
      const { top } = view.lineBlockAt(view.state.selection.main.head);
      view.scrollDOM.scrollTop = top - view.scrollDOM.clientHeight / 3;
      // A new editor does not yet listen for scrolling, and would leave the lines below blank.
      view.requestMeasure();
    });
    return () => void states.set(name, view.state);
  }, [name]);
  useLayoutEffect(() => {
    const line = pointer && view.state.doc.line(Math.max(1, Math.min(pointer.line, view.state.doc.lines)));
    const from = line ? line.to - line.text.trimStart().length : 0;
    const marks = line ? [{ from, to: line.to, severity: "error" as const, message: pointer.message }] : [];
    view.dispatch(setDiagnostics(view.state, marks));
    if (line) {
      view.dispatch({
        selection: { anchor: from },
        effects: EditorView.scrollIntoView(from, { y: "center" }),
      });
    }
  }, [pointer, name]);
  return <div class="editor" ref={holder} />;
}
