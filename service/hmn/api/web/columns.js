// The form that asks which sheet and columns of a table are to be read.

import { byId, make } from "./dom.js";
import { say } from "./language.js";

const option = (value, label) => make("option", { value }, label);

/** Fills the form from the file's preview, with the likeliest of each already chosen. */
export function fillChoices({ sheets, sheet, columns, column, id_column: idColumn }) {
  const options = () =>
    columns.map(({ letter, heading, choice, sample }) => {
      const name = [letter, heading].filter(Boolean).join(" ");
      return option(choice, sample ? `${name} — ${sample}` : name);
    });
  byId("sheet-choice").replaceChildren(...sheets.map((name) => option(name, name)));
  byId("sheet-choice").value = sheet ?? "";
  byId("sheet-field").hidden = sheets.length < 2;
  byId("column-choice").replaceChildren(...options());
  byId("column-choice").value = column ?? columns[0]?.choice;
  byId("id-choice").replaceChildren(option("", say("byHeading")), ...options());
  byId("id-choice").value = idColumn ?? "";
}

/** The options of the file route that the form stands for. */
export function chosenLayout() {
  const fields = { sheet: "sheet-choice", column: "column-choice", id_column: "id-choice" };
  const chosen = Object.entries(fields).map(([name, id]) => [name, byId(id).value]);
  return Object.fromEntries(chosen.filter(([, value]) => value));
}
