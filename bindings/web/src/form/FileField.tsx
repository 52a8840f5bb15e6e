import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../errors";
import { isReplaced, renamed, retyped, withoutFile } from "../question/files";
import { type Content, type Files, type Question } from "../question/question";
import { useModule } from "../useModule";
import { useFault, useForm } from "./context";
import { describedBy, Help, RemoveButton, VERBATIM } from "./controls";
import { at } from "./fault";
import { FilePicker } from "./FilePicker";
import { languageOf } from "./grammars";
import { holdsFiles } from "./useDrop";

const loadEditor = () => import("./Editor");

interface Props {
  name: string;
  label: string;
  hint?: string;
  /** The question with these files in this one's place. It may throw a refusal. */
  onOpen: (files: Files) => Question;
  /** The question without it, if more than the file goes. */
  onRemove?: () => Question;
  /** More buttons. */
  children?: ComponentChildren;
}

/** One file of the question, to edit, rename or remove, or to replace by dropping or choosing another. */
export function FileField({ name, label, hint, onOpen, onRemove, children }: Props) {
  const { question, edit, open } = useForm();
  const id = useId();
  const editor = useModule(loadEditor);
  const [refusal, setRefusal] = useState<string>();
  const [isTarget, setIsTarget] = useState(false);
  const fault = useFault(at.file(name));
  const content = question.files.get(name) ?? "";

  // Undoing a replacement brings back the whole question that the old text was part of.
  const replaced = useRef<{ text: Content; question: Question } | undefined>(undefined);
  const onChange = (text: string) => {
    const before = replaced.current;
    const isUndone = typeof before?.text === "string" && before.text.replaceAll("\r", "") === text;
    if (isUndone) {
      replaced.current = undefined;
      edit(before.question);
      return;
    }
    const isReplacement = isReplaced(content, text);
    if (isReplacement) replaced.current = { text: content, question };
    edit(retyped(question, name, text), isReplacement ? "replacing" : "typing");
  };
  const nameField = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (nameField.current) nameField.current.value = name;
  }, [name]);
  const rename = (field: HTMLInputElement) => {
    setRefusal(undefined);
    try {
      edit(renamed(question, name, field.value.trim()));
    } catch (cause) {
      setRefusal(messageOf(cause));
      field.value = name;
    }
  };
  // The editor would paste a dropped file's text into the old one, so the drop is caught on its way down.
  const onDrop = (event: DragEvent) => {
    setIsTarget(false);
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    open([...event.dataTransfer.files], onOpen);
  };

  return (
    <div
      class={isTarget ? "field file target" : "field file"}
      onDropCapture={onDrop}
      onDragOver={(event) => setIsTarget(holdsFiles(event))}
      onDragLeave={() => setIsTarget(false)}
    >
      <div class="file-head">
        <span class="label">{label}</span>
        <input
          type="text"
          ref={nameField}
          aria-label={`Name of ${name}`}
          title="Rename"
          {...VERBATIM}
          onChange={(event) => rename(event.currentTarget)}
        />
        {children}
        <FilePicker label="Open a file" onPick={(chosen) => open(chosen, onOpen)} />
        <RemoveButton what={name} onClick={() => edit(onRemove?.() ?? withoutFile(question, name), "replacing")} />
      </div>
      {refusal !== undefined && (
        <p class="fault" role="alert">
          {refusal}
        </p>
      )}
      {typeof content !== "string" ? (
        <p class="opaque">{content.length.toLocaleString("en")} bytes, read as they are.</p>
      ) : editor === "loading" ? (
        <div class="editor" />
      ) : editor === "failed" ? (
        <textarea
          class="editor"
          aria-label={label}
          {...VERBATIM}
          {...describedBy(id, fault)}
          value={content}
          onInput={(event) => onChange(event.currentTarget.value)}
        />
      ) : (
        <editor.Editor
          label={label}
          helpId={`${id}-help`}
          text={content}
          language={languageOf(name)}
          fault={fault}
          onChange={onChange}
        />
      )}
      <Help id={id} hint={hint} fault={fault} />
    </div>
  );
}
