// One case: the form, the request and the answer on show.

import { answerElements, articlesOf } from "./answer.js";
import { byId, make, onSubmit } from "./dom.js";
import { EXAMPLES } from "./examples.js";
import { highlight, pointAt, scrollToPhrase } from "./highlight.js";
import { keepDrawn, language, say, sayFault } from "./language.js";
import { load, loadedModel, shownModel } from "./models.js";
import { ask, Fault } from "./service.js";

// The suggested articles take places on the shortlist too.
const TOP_K = 10;

const factBox = byId("fact");
let asked = null;
let chosen = null;
let pending = null;
let fault = null;

const dateGiven = () => (shownModel()?.dated ? byId("date").value : "");

async function suggest() {
  forget();
  const request = (pending = new AbortController());
  drawStatus();
  const outcome = await answerForm(request.signal).catch((error) => error);
  if (request !== pending) return;
  pending = null;
  if (outcome instanceof Error) fault = outcome;
  asked = fault ? null : outcome;
  chosen = asked && articlesOf(asked.answer)[0];
  drawAnswer();
  if (chosen) choose(chosen);
  // On a phone the answer lies below the form.
  if (asked && byId("result").offsetLeft === byId("case-form").offsetLeft) {
    byId("result-title").focus({ preventScroll: true });
    byId("result").scrollIntoView();
  }
}

async function answerForm(signal) {
  const fact = factBox.value;
  if (!fact.trim()) throw new Fault("empty_fact");
  const model = await loadedModel();
  const date = dateGiven();
  const options = { model: model.name, top_k: TOP_K, explain: true };
  const body = { fact, ...options, offence_date: date || undefined };
  const answer = await ask("v1/predict", body, signal);
  // The page may have been open since before the bundle was replaced.
  const replaced = answer.model.version !== model.version;
  return { fact, date, answer, model: replaced ? await load() : model };
}

function forget() {
  pending?.abort();
  pending = fault = null;
}

function choose(article, phrase) {
  chosen = article;
  drawEvidence();
  const [strongest] = article.evidence;
  if (phrase) pointAt(phrase);
  else if (strongest) scrollToPhrase(strongest);
}

function drawEvidence() {
  highlight(factBox.value, asked?.fact === factBox.value ? chosen?.evidence : []);
  for (const card of document.querySelectorAll(".article")) {
    const isChosen = card.dataset.id === chosen.id;
    card.classList.toggle("chosen", isChosen);
    card.querySelector(".choose").setAttribute("aria-pressed", isChosen);
  }
}

function drawStatus() {
  const count = Array.from(factBox.value).length;
  const suggested = asked && articlesOf(asked.answer).length;
  const summary = asked && (suggested ? say("summary", { count: suggested }) : say("nothing"));
  const changed = ({ fact, date, model }) =>
    fact !== factBox.value || date !== dateGiven() || model.name !== shownModel().name;
  byId("length").textContent = count ? say("length", { count }) : "";
  byId("summary").textContent = pending ? say("working") : summary;
  byId("stale").hidden = Boolean(pending) || !asked || !changed(asked);
  byId("answer").classList.toggle("waiting", Boolean(pending));
  byId("case-fault").textContent = sayFault(fault);
}

function drawAnswer() {
  const invitation = make("div", { className: "empty" }, make("p", {}, say("empty")));
  byId("answer").replaceChildren(...(asked ? answerElements(asked, choose) : [invitation]));
  drawStatus();
  drawEvidence();
}

function drawForm() {
  const model = shownModel();
  const learned = (id) => model.articles.get(id)?.training_count > 0;
  const examples = model?.criminal ? EXAMPLES.filter((each) => each.articles.every(learned)) : [];
  const buttons = examples.map((example) => {
    const onclick = () => {
      factBox.value = example.fact;
      drawEvidence();
      suggest();
    };
    return make("button", { type: "button", className: "small", onclick }, example[language()]);
  });
  byId("example-list").replaceChildren(...buttons);
  byId("examples").hidden = !buttons.length;
  byId("date-field").hidden = byId("date").disabled = !model?.dated;
  factBox.placeholder = say("placeholder");
}

function clear() {
  forget();
  asked = chosen = null;
  byId("case-form").reset();
  drawAnswer();
}

onSubmit(byId("case-form"), suggest);
factBox.addEventListener("input", () => {
  fault = null;
  drawStatus();
  drawEvidence();
});
factBox.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) byId("suggest").click();
});
byId("date").addEventListener("input", drawStatus);
byId("clear").addEventListener("click", () => {
  clear();
  factBox.focus();
});
document.addEventListener("modelloaded", () => {
  fault = null;
  drawStatus();
});
// The next person at this computer must not find the case behind the Back button.
window.addEventListener("pagehide", clear);
keepDrawn(drawForm);
keepDrawn(drawAnswer);
