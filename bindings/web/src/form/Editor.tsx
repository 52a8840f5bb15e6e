import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { Compartment, EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Fault } from "./fault";
import { grammarOf, type Language } from "./grammars";

interface Props {
  label: string;
  helpId: string;
  text: string;
  language: Language | undefined;
  fault: Fault | undefined;
  onChange: (text: string) => void;
}

/** A grammar arrives after the text, and joins it without disturbing whoever is typing. */
const grammar = new Compartment();

export function Editor({ label, helpId, text, language, fault, onChange }: Props) {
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
    const wanted = [label, helpId, language].join();
    if (!view || (kind.current === wanted && view.state.doc.eq(view.state.toText(text)))) return;
    kind.current = wanted;
    const extensions = [
      lineNumbers(),
      lintGutter(),
      history(),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      grammar.of([]),
      EditorView.contentAttributes.of({ "aria-label": label, "aria-describedby": helpId, tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged) report.current(state.doc.toString());
      }),
    ];
    view.setState(EditorState.create({ doc: text, extensions }));
    if (!language) return;
    const highlight = (rules: Extension) => {
      const unit = indentUnit.of(language === "python" ? "    " : "  ");
      const all = [rules, unit, indentOnInput(), bracketMatching(), syntaxHighlighting(classHighlighter)];
      if (kind.current === wanted) view.dispatch({ effects: grammar.reconfigure(all) });
    };
    // Code whose grammar can't be downloaded is still edited, as plain text.
    grammarOf(language).then(highlight, () => undefined);
  }, [text, label, helpId, language]);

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
