import { valuesOf } from "../question/command";
import {
  asMain,
  companionsOf,
  freeName,
  mainFiles,
  placeOfMain,
  withCompanions,
  withoutFile,
  withRunningFirst,
} from "../question/files";
import { type Files, isCode, isJavaScript, isPython, type Question } from "../question/question";
import { useForm } from "./context";
import { SwitchControl } from "./controls";
import { at } from "./fault";
import { FileField } from "./FileField";
import { FilePicker } from "./FilePicker";
import { languageOf } from "./grammars";

/** Adds files beside the main ones, which keep their own names and content. */
function beside(question: Question, files: Files): Question {
  const mains = mainFiles(question);
  const named = [...files].map(
    ([name, content]) => [mains.includes(name) ? freeName(name, question.files) : name, content] as const,
  );
  return withCompanions(question, new Map(named));
}

/** What to call a new module, in the language of the file that will import it. */
function moduleFor(importer: string): string {
  if (isPython(importer)) return "helper.py";
  return languageOf(importer) === "typescript" ? "helper.ts" : "helper.js";
}

/** Files that no operand names, such as a module that the code imports. */
export function Companions() {
  const { question, edit, open } = useForm();
  const main = mainFiles(question)[placeOfMain(question)];
  const addModule = (importer: string) =>
    edit(withCompanions(question, new Map([[freeName(moduleFor(importer), question.files), ""]])));
  // A new version of a script still runs first.
  const replacing = (name: string, files: Files) =>
    beside(files.has(name) ? question : withoutFile(question, name), files);
  const readsScripts = mainFiles(question).some((name) => name !== undefined && isJavaScript(name));
  return (
    <>
      {companionsOf(question).map((name) => (
        <div class="group" key={name}>
          <FileField name={name} label="Also" onOpen={(files) => replacing(name, files)}>
            {main !== undefined && (
              <button
                type="button"
                class="quiet"
                aria-label={`Make ${name} the main file`}
                onClick={() => edit(asMain(question, name), "replacing")}
              >
                Make main
              </button>
            )}
          </FileField>
          {readsScripts && /\.(c?js|ts)$/i.test(name) && (
            <SwitchControl
              label={`Run ${name} first`}
              hint="For a script that isn’t imported, and whose globals the code uses"
              place={at.flag(`with ${name}`)}
              isOn={valuesOf(question.command, "with").includes(name)}
              onChange={(isRun) => edit({ ...question, command: withRunningFirst(question.command, name, isRun) })}
            />
          )}
        </div>
      ))}
      {main !== undefined && (isCode(main) || /\.tra$/i.test(main)) && (
        <div class="more-files">
          <FilePicker
            label="Add a file that it reads"
            onPick={(chosen) => open(chosen, (files) => beside(question, files))}
          />
          {isCode(main) && (
            <button type="button" class="quiet" onClick={() => addModule(main)}>
              Add an empty module
            </button>
          )}
        </div>
      )}
    </>
  );
}
