import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import type { Flag } from "../question/command";
import { mainFiles, withModel } from "../question/files";
import { fileIn, isJavaScript, isPython, namingIn, question as ask, withOperand } from "../question/question";
import * as sample from "../question/samples";
import { allWork } from "../question/saved";
import { leaveSetup, type Setup, setupLeft } from "../question/setups";
import { parseSpec } from "../question/spec";
import { GROUPS, groupOf, starterFor, suits, withFirstTry } from "./builtIns";
import { useFault, useForm } from "./context";
import { describedBy, Help, TextControl } from "./controls";
import { at } from "./fault";
import { OwnModel } from "./OwnModel";
import { Parameters } from "./Parameters";

const OWN = new Map([
  ["python", { title: "Your own Python", sample: ask("odds bag.py", { "bag.py": sample.bag }) }],
  [
    "javascript",
    { title: "Your own JavaScript or TypeScript", sample: ask("odds bag.ts", { "bag.ts": sample.typedBag }) },
  ],
  ["table", { title: "Your own loot table", sample: ask("odds chest.csv", { "chest.csv": sample.chest }) }],
]);

function choiceFor(file: string): string {
  if (isJavaScript(file)) return "javascript";
  return isPython(file) ? "python" : "table";
}

/** The user's own program or table starts as the one that they last worked on. */
function firstSetup(choice: string): Setup {
  const own = OWN.get(choice);
  if (!own) return { model: starterFor(choice) };
  const questions = allWork().map((work) => work.question);
  const last = questions.find(
    (one) => one.command.name === "odds" && mainFiles(one).some((file) => file && choiceFor(file) === choice),
  );
  const { command, files } = last ?? own.sample;
  return { model: command.operands[0] ?? "", files };
}

interface Props {
  place: number;
  label: string;
  /** What follows the model in its operand, such as a plan's `*3`. */
  suffix?: string;
  /** Folds every parameter away. */
  isBrief?: boolean;
  /** Shown between the choice and the parameters. */
  children?: ComponentChildren;
}

/** The choice of a model, and its parameters or its file. */
export function ModelField({ place, label, suffix = "", isBrief = false, children }: Props) {
  const { question, edit, replace, catalogue } = useForm();
  const id = useId();
  const fault = useFault(at.operand(place));
  const operand = question.command.operands[place] ?? "";
  const naming = namingIn(operand, question.files);
  const model = operand.slice(naming.length, operand.length - suffix.length);
  const file = fileIn(model, question.files);
  const spec = parseSpec(model);
  const builtIn = catalogue.find(({ name }) => name === spec?.name);
  const rewrite = (text: string) => edit(withOperand(question, place, naming + text + suffix));
  const chosen = file === undefined ? (builtIn?.name ?? "") : choiceFor(file);

  // A model that is chosen again is as it was left.
  const choose = (choice: string) =>
    replace(() => {
      const setup = setupLeft(question, `${place} ${choice}`) ?? firstSetup(choice);
      const { command, files } = withModel(question, place, setup.model, setup.files);
      const isGone = (old: Flag) => !command.flags.some(({ name }) => name === old.name);
      const own = [...question.files].filter(([name, content]) => name === file || files.get(name) !== content);
      const flags = [...command.flags, ...(setup.flags ?? []).filter(isGone)];
      const next = withFirstTry({ command: { ...command, flags }, files }, catalogue);
      leaveSetup(question, next, `${place} ${chosen}`, {
        model,
        files: new Map(own),
        flags: question.command.flags.filter(isGone),
      });
      return next;
    });

  // Fields can't show a setting that the model lacks, and then it could not be mended.
  const hasFields = [...(spec?.settings.keys() ?? [])].every((key) => builtIn?.parameters.some((p) => p.name === key));
  const isText = file === undefined && catalogue.length > 0 && !(builtIn && hasFields);
  return (
    <>
      <div class="field">
        <label for={id}>{label}</label>
        <select {...describedBy(id, fault)} value={chosen} onChange={(event) => choose(event.currentTarget.value)}>
          {chosen === "" && <option value="">{isText ? "As written below" : model}</option>}
          {GROUPS.map((group) => (
            <optgroup key={group} label={group}>
              {catalogue
                .filter(
                  (entry) => groupOf(entry) === group && (entry === builtIn || suits(entry, question.command.name)),
                )
                .map(({ name, title }) => (
                  <option key={name} value={name}>
                    {title} ({name})
                  </option>
                ))}
            </optgroup>
          ))}
          <optgroup label="Yours">
            {[...OWN].map(([job, { title }]) => (
              <option key={job} value={job}>
                {title}
              </option>
            ))}
          </optgroup>
        </select>
        <Help id={id} hint={isBrief || children ? undefined : builtIn?.rules} fault={isText ? undefined : fault} />
      </div>
      {children}
      {file !== undefined && <OwnModel place={place} suffix={suffix} />}
      {isText && (
        <TextControl label={`${label}, as written`} place={at.operand(place)} value={model} onChange={rewrite} />
      )}
      {!isText && builtIn && spec && (
        <Parameters place={place} model={builtIn} spec={spec} isBrief={isBrief} onChange={rewrite} />
      )}
    </>
  );
}
