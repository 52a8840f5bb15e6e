import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Fault } from "./fault";

interface Props {
  label: string;
  helpId: string;
  text: string;
  isPython: boolean;
  fault: Fault | undefined;
  onChange: (text: string) => void;
}

export function Editor({ label, helpId, text, isPython, fault, onChange }: Props) {
  const frame = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView | undefined>(undefined);
  const report = useRef(onChange);
  report.current = onChange;

  useLayoutEffect(() => {
    const view = new EditorView({ parent: frame.current ?? undefined });
    editor.current = view;
    return () => view.destroy();
  }, []);

  // A text that the page puts here begins a new history, or undoing would go back to another file or to nothing.
  const kind = useRef<string | undefined>(undefined);
  useLayoutEffect(() => {
    const view = editor.current;
    const wanted = [label, helpId, isPython].join();
    if (!view || (kind.current === wanted && view.state.doc.eq(view.state.toText(text)))) return;
    kind.current = wanted;
    const extensions = [
      lineNumbers(),
      lintGutter(),
      history(),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      isPython
        ? [python(), indentUnit.of("    "), indentOnInput(), bracketMatching(), syntaxHighlighting(classHighlighter)]
        : [],
      EditorView.contentAttributes.of({ "aria-label": label, "aria-describedby": helpId, tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged) report.current(state.doc.toString());
      }),
    ];
    view.setState(EditorState.create({ doc: text, extensions }));
  }, [text, label, helpId, isPython]);

  const [line, column, message] = [fault?.line, fault?.column, fault?.message.split("\n")[0] ?? ""];
  useLayoutEffect(() => {
    const view = editor.current;
    if (!view) return;
    const { doc } = view.state;
    const lines = line === undefined ? [] : [doc.line(Math.max(1, Math.min(line, doc.lines)))];
    const marks = lines.map(({ from, to, text }) => {
      const before =
        column === undefined
          ? text.search(/\S|$/)
          : Array.from(text)
              .slice(0, column - 1)
              .join("").length;
      return {
        from: from + before,
        to: column === undefined ? to : Math.min(to, from + before + 1),
        severity: "error" as const,
        message,
      };
    });
    view.dispatch(setDiagnostics(view.state, marks));
    // Whoever is typing must keep their place.
    if (marks[0] && !view.hasFocus) {
      const spot = view.coordsAtPos(marks[0].from);
      const left = spot
        ? spot.left - view.contentDOM.getBoundingClientRect().left
        : view.defaultCharacterWidth * (column ?? 0);
      view.scrollDOM.scrollTo(
        left - view.scrollDOM.clientWidth / 2,
        view.lineBlockAt(marks[0].from).top - view.scrollDOM.clientHeight / 2,
      );
    }
  }, [line, column, message]);

  return <div class={fault ? "editor invalid" : "editor"} ref={frame} />;
}
