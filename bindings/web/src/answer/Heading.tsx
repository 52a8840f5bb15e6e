import type { Answer, Method } from "../engine/protocol";
import { type Command, hasFlag } from "../question/command";
import { type Job, spellFor } from "../views/job";

const MEANINGS: Record<Method, string> = {
  exact: "Solved in fractions, and rounded only to be shown. Any other figure is marked.",
  numeric: "Solved in floating point.",
  simulated: "Estimated from random deals, so the last digits are noise.",
  estimated: "Estimated from your log. Each interval holds the true value 95 times in 100.",
  proved: "It holds for every value in the range stated.",
  fitted: "It matches the exact answer at the values stated, and is not proved beyond them.",
};

/** The answer in a sentence; and then of what model, by what method, and with what verdict. */
export function Heading({ answer, command, job }: { answer: Answer; command: Command; job: Job }) {
  const { methods, document } = answer;
  const [first = "numeric"] = methods;
  const weakest = methods.at(-1) ?? first;
  // The title ends in the label, which may say more than the method: "proved for 0 < p ≤ 1".
  const parts = document.title?.split(" · ") ?? [job.label];
  const labelAt = parts.findLastIndex((part, index) => index > 0 && part.startsWith(first));
  const label = labelAt >= 0 ? parts.slice(labelAt).join(" · ") : methods.length > 1 ? `partly ${weakest}` : weakest;
  const usual = methods.length > 1 ? `Not every figure is ${first}; the answer says which.` : MEANINGS[weakest];
  const meaning =
    command.name === "check" ? `The model’s figures are ${weakest}. The verdict is a statistical test.` : usual;
  const subject = (labelAt >= 0 ? parts.slice(0, labelAt) : parts).join(" · ");
  const verdict = verdictOf(command, answer.isMet);
  return (
    <header class="heading">
      <h2 aria-live="polite">{document.lead === null ? subject : spellFor(job, document.lead)}</h2>
      {document.lead !== null && document.title !== null && <p class="subject">{subject}</p>}
      <p>
        {verdict && <span class={answer.isMet ? "badge met" : "badge unmet"}>{verdict}</span>}
        <span class={`badge method ${weakest}`}>{label}</span>
        <span class="hint">{meaning}</span>
      </p>
    </header>
  );
}

function verdictOf(command: Command, isMet: boolean): string | undefined {
  const hasLength = ["deals", "trials", "claims"].some((flag) => hasFlag(command, flag));
  if (isMet && hasFlag(command, "claim") && !hasLength) return undefined;
  if (command.name === "check" || (command.name === "fit" && command.operands.length > 1))
    return isMet ? "fits" : "doesn’t fit";
  if (command.name === "tune") return isMet ? undefined : "out of range";
  if (!hasFlag(command, "require")) return undefined;
  if (command.name === "sweep") return isMet ? "a row passes" : "no row passes";
  return isMet ? "all pass" : "not all pass";
}
