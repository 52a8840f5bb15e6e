import type { Answer, Block } from "../engine/protocol";
import { hasFlag, withFlag } from "../question/command";
import type { Question } from "../question/question";
import type { Session } from "../useSession";
import { fieldFor, spellFor } from "../views/job";
import { Blocks } from "./Blocks";
import { Charts } from "./Charts";
import { ChainDiagram } from "./ChainDiagram";
import { showWorkingNext } from "./Explanation";
import { Fractions } from "./Fractions";
import { Glossary } from "./Glossary";
import { Heading } from "./Heading";
import { ItemPicker } from "./ItemPicker";
import { Remedies } from "./Remedies";

interface Props {
  answer: Answer;
  /** The question that was answered, which the session's may have moved on from. */
  question: Question;
  session: Session;
}

export function AnswerBody({ answer, question, session }: Props) {
  const { blocks, notes } = answer.document;
  const spelt = (text: string) => spellFor(session.job, text);
  const remarks = answer.plotFailure === undefined ? notes : [...notes, `There is no chart: ${answer.plotFailure}`];
  const chartsAt = endOfMainFigures(blocks);
  const canExplain = fieldFor(session.job, "explain") && !hasFlag(question.command, "explain");
  const explain = () => {
    showWorkingNext();
    session.edit({ ...session.question, command: withFlag(session.question.command, "explain", [true]) });
  };
  return (
    <article>
      <Heading answer={answer} command={question.command} job={session.job} />
      {session.job.id === "table" && <ItemPicker items={answer.items} session={session} />}
      {answer.graph && <ChainDiagram graph={answer.graph} />}
      <Blocks blocks={blocks.slice(0, chartsAt)} spelt={spelt} />
      {answer.plot && <Charts plot={answer.plot} svg={answer.svg} />}
      <Blocks blocks={blocks.slice(chartsAt)} spelt={spelt} />
      {remarks.length > 0 && (
        <section class="notes">
          <h3>Notes and assumptions</h3>
          <ul>
            {remarks.map((note, index) => (
              <li key={index}>
                {spelt(note)} <Remedies message={note} session={session} />
              </li>
            ))}
          </ul>
        </section>
      )}
      <Glossary document={answer.document} />
      <Fractions question={question === session.question ? question : undefined} spelt={spelt} />
      {canExplain && (
        <button type="button" class="add" onClick={explain}>
          Show how it is worked out
        </button>
      )}
    </article>
  );
}

/** Charts follow the first table, with the sentence and the formulas right after it. */
function endOfMainFigures(blocks: Block[]): number {
  const table = blocks.findIndex(({ kind }) => kind === "table");
  const end =
    table < 0
      ? -1
      : blocks.findIndex(
          ({ kind }, index) => index > table && kind !== "equation" && (index > table + 1 || kind !== "words"),
        );
  return end < 0 ? blocks.length : end;
}
