// The text box, its examples and date, and the way back to a text that was replaced.

import { drawMarks } from "./choice.js";
import { button, byId } from "./dom.js";
import { EXAMPLES } from "./examples.js";
import { keepDrawn, language, say } from "./language.js";
import { shownModel } from "./models.js";

export const factBox = byId("fact");

// The text that the page itself last put in the box, and the user's own that it replaced.
let given = null;
let replaced = null;

export const dateGiven = () => (shownModel()?.dated ? byId("date").value : "");

/** `source` is the name of the file that the text came from, if any. */
export function replaceText(text, source = "") {
  if (factBox.value.trim() && factBox.value !== given) {
    replaced = { text: factBox.value, date: byId("date").value };
  }
  // Another case must not be judged by the last one's date.
  fill(text, "", source);
  given = factBox.value;
}

export function clearText() {
  given = replaced = null;
  fill("", "", "");
}

export function onExample(action) {
  keepDrawn(() => {
    const model = shownModel();
    const learned = (id) => model.articles.get(id)?.training_count > 0;
    const examples = model?.criminal ? EXAMPLES.filter((each) => each.articles.every(learned)) : [];
    const buttons = examples.map((each) => button("small", () => action(each.fact), each[language()]));
    byId("example-list").replaceChildren(...buttons);
    byId("examples").hidden = !buttons.length;
  });
}

function fill(text, date, source) {
  factBox.value = text;
  byId("date").value = date;
  byId("source").textContent = source;
  byId("editor").scrollTop = 0;
  draw();
}

function draw() {
  const count = Array.from(factBox.value).length;
  byId("length").textContent = count ? say("length", { count }) : "";
  byId("replaced").hidden = !replaced;
  byId("date-field").hidden = byId("date").disabled = !shownModel()?.dated;
  factBox.placeholder = say("placeholder");
  drawMarks();
}

factBox.addEventListener("input", draw);
factBox.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) byId("suggest").click();
});
byId("undo").addEventListener("click", () => {
  const { text, date } = replaced;
  given = replaced = null;
  fill(text, date, "");
  factBox.dispatchEvent(new Event("input"));
  factBox.focus();
});
keepDrawn(draw);
