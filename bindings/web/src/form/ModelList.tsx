import { withModel, withoutOperand } from "../question/files";
import { namingIn, withOperand } from "../question/question";
import { useForm } from "./context";
import { RemoveButton, TextControl } from "./controls";
import { at } from "./fault";
import { ModelField } from "./ModelField";

interface Props {
  /** The place of the first model among the operands. */
  first: number;
  noun: string;
  whenEmpty: string;
  /** Whether each may be given a name. */
  areNamed?: boolean;
  most?: number;
  /** The model that a new one starts as. */
  starter?: string;
}

export function ModelList({ first, noun, whenEmpty, areNamed = false, most = Infinity, starter = "history" }: Props) {
  const { question, edit } = useForm();
  const { operands } = question.command;
  const models = operands.slice(first);
  return (
    <>
      {models.length === 0 && <p class="hint">{whenEmpty}</p>}
      {models.map((_, index) => (
        <div class="group fields" key={`${index} of ${models.length}`} role="group" aria-label={`${noun} ${index + 1}`}>
          <ModelField place={first + index} label={`${noun} ${index + 1}`} isBrief />
          {areNamed && <NameField place={first + index} />}
          <RemoveButton
            what={`${noun} ${index + 1}`}
            onClick={() => edit(withoutOperand(question, first + index), "replacing")}
          />
        </div>
      ))}
      {models.length < most && (
        <button type="button" class="add" onClick={() => edit(withModel(question, operands.length, starter))}>
          Add a {noun.toLowerCase()}
        </button>
      )}
    </>
  );
}

function NameField({ place }: { place: number }) {
  const { question, edit } = useForm();
  const operand = question.command.operands[place] ?? "";
  const naming = namingIn(operand, question.files);
  const rename = (typed: string) => {
    // These would end the name, or make it part of the model.
    const name = typed.replace(/[=([{]/g, "").trimStart();
    edit(withOperand(question, place, (name === "" ? "" : `${name}=`) + operand.slice(naming.length)));
  };
  return <TextControl label="Called" place={at.name(place)} value={naming.slice(0, -1)} onChange={rename} />;
}
