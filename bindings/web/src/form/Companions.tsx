import { asMain, companionsOf, freeName, mainFiles, placeOfMain, withCompanions, withoutFile } from "../question/files";
import { type Files, isPython, type Question } from "../question/question";
import { useForm } from "./context";
import { FileField } from "./FileField";
import { FilePicker } from "./FilePicker";

/** Adds files beside the main ones, which keep their own names and content. */
function beside(question: Question, files: Files): Question {
  const mains = mainFiles(question);
  const named = [...files].map(
    ([name, content]) => [mains.includes(name) ? freeName(name, question.files) : name, content] as const,
  );
  return withCompanions(question, new Map(named));
}

/** Files that no operand names, such as a module that the code imports. */
export function Companions() {
  const { question, edit, open } = useForm();
  const main = mainFiles(question)[placeOfMain(question)];
  const addModule = () => edit(withCompanions(question, new Map([[freeName("helper.py", question.files), ""]])));
  return (
    <>
      {companionsOf(question).map((name) => (
        <div class="group" key={name}>
          <FileField name={name} label="Also" onOpen={(files) => beside(withoutFile(question, name), files)}>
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
        </div>
      ))}
      {main !== undefined && (isPython(main) || /\.tra$/i.test(main)) && (
        <div class="more-files">
          <FilePicker
            label="Add a file that it reads"
            onPick={(chosen) => open(chosen, (files) => beside(question, files))}
          />
          {isPython(main) && (
            <button type="button" class="quiet" onClick={addModule}>
              Add an empty module
            </button>
          )}
        </div>
      )}
    </>
  );
}
