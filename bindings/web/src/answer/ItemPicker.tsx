import { useId } from "preact/hooks";
import { valuesOf, withFlag } from "../question/command";
import type { Session } from "../useSession";

/** A longer list would be slow to draw, and a name is then quicker typed. */
const MOST_ITEMS = 2000;

/** A table's items, any of which can be made the one that is waited for. */
export function ItemPicker({ items, session: { question, edit } }: { items: string[]; session: Session }) {
  const id = useId();
  if (items.length < 2 || items.length > MOST_ITEMS) return null;
  const [target = ""] = valuesOf(question.command, "target");
  const pick = (item: string) =>
    edit({ ...question, command: withFlag(question.command, "target", item === "" ? [] : [item]) });
  return (
    <div class="field item-picker">
      <label for={id}>Pick an item</label>
      <select
        id={id}
        value={items.includes(target) ? target : ""}
        onChange={(event) => pick(event.currentTarget.value)}
      >
        <option value="">the rarest</option>
        {items.map((item) => (
          <option key={item} value={item}>
            {item}
          </option>
        ))}
      </select>
    </div>
  );
}
