import { unquoted } from "../question/amounts";
import { opened } from "../question/files";
import { type Files, fileIn, isCode, namingIn, withOperand } from "../question/question";
import { useForm } from "./context";
import { TextControl } from "./controls";
import { at } from "./fault";
import { FileField } from "./FileField";
import { languageOf } from "./grammars";

const TABLE_HINT = "A name and a weight or chance on each row, and any columns of values. Paste from a spreadsheet.";

const SCRIPT_HINT = "For TypeScript, end the file’s name in .ts";

const ENTRY_HINT = "What gives one deal: deal, Bag.next or drop().name";

interface Props {
  place: number;
  suffix?: string;
  entryHint?: string;
}

/** A model that is a file: code with its entry, or a loot table. */
export function OwnModel({ place, suffix = "", entryHint = ENTRY_HINT }: Props) {
  const { question, edit } = useForm();
  const whole = question.command.operands[place] ?? "";
  const naming = namingIn(whole, question.files);
  const operand = whole.slice(naming.length);
  const name = fileIn(operand, question.files) ?? operand;
  const onOpen = (files: Files) => opened(question, place, files);
  if (!isCode(name)) return <FileField name={name} label="Table" hint={TABLE_HINT} onOpen={onOpen} />;
  const setEntry = (entry: string) =>
    edit(withOperand(question, place, naming + name + (entry && `:${entry}`) + suffix));
  return (
    <>
      <FileField
        name={name}
        label="Code"
        hint={languageOf(name) === "javascript" ? SCRIPT_HINT : undefined}
        onOpen={onOpen}
      />
      <TextControl
        label="Entry"
        hint={entryHint}
        placeholder="the only one that draws"
        place={at.operand(place)}
        value={operand.slice(name.length + 1, operand.length - suffix.length)}
        // Messages give an entry after its file's name.
        read={(typed) =>
          unquoted(typed)
            .trim()
            .replace(/^[^:([]*\.(?:pyw?|[cm]?[jt]s|html?):/i, "")
        }
        onChange={setEntry}
      />
    </>
  );
}
