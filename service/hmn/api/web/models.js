// Which models the service has, which one is in use, and the key that unlocks them.

import { byId, make, onSubmit } from "./dom.js";
import { showFault } from "./faults.js";
import { keepDrawn, say, wordFor } from "./language.js";
import { ask, setKey } from "./service.js";

let model = null;
let loading = null;
let fault = null;

/** The model in use, or null until the service has described it. */
export const shownModel = () => model;

/** The model in use. If it could not be loaded, this tries again and throws the Fault. */
export function loadedModel() {
  return loading.catch(() => load());
}

/** Asks the service afresh about the model that is picked. */
export function load() {
  const attempt = (loading = describe(byId("model").value));
  const settle = (change) => (outcome) => {
    if (attempt !== loading) return;
    change(outcome);
    draw();
  };
  attempt.then(
    settle(adopt),
    settle((error) => (fault = error.code === "key_needed" ? null : error)),
  );
  return attempt;
}

async function describe(wanted) {
  const { models } = await ask("v1/models");
  const chosen = models.find(({ name }) => name === wanted) ?? models.find((each) => each.default);
  const { laws } = await ask(`v1/laws?${new URLSearchParams({ model: chosen.name })}`);
  const articles = laws.flatMap((law) => law.articles);
  return {
    ...chosen,
    names: models.map(({ name }) => name),
    articles: new Map(articles.map((article) => [article.id, article])),
    criminal: chosen.can_analyze,
    dated: articles.some((each) => each.in_force_since || each.amended.length),
  };
}

function adopt(described) {
  model = described;
  fault = null;
  byId("model").replaceChildren(...model.names.map((name) => make("option", { value: name }, name)));
  byId("model").value = model.name;
  byId("model-field").hidden = model.names.length < 2;
  const keyHadFocus = byId("key-form").contains(document.activeElement);
  byId("key-form").hidden = true;
  byId("key").value = "";
  wordFor(model);
  document.dispatchEvent(new Event("modelloaded"));
  if (keyHadFocus) {
    document.querySelector("[role=tabpanel]:not([hidden]) :is(textarea, .drop button)").focus();
  }
}

function draw() {
  showFault(byId("connection-fault"), fault, load);
  if (!model) return;
  const edition = model.statute_version ? ` (${model.statute_version})` : "";
  byId("taxonomy").textContent = model.taxonomy + edition;
  byId("version").textContent = say("version", model);
}

document.addEventListener("keywanted", () => {
  byId("key-form").hidden = false;
  byId("key").focus();
});
onSubmit(byId("key-form"), () => {
  setKey(byId("key").value);
  load();
});
byId("model").addEventListener("change", load);
keepDrawn(draw);
load();
