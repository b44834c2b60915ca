import { byId } from "./dom.js";
import { shownModel } from "./models.js";

const NAMES = ["case", "audit", "sheet"];
const STEPS = { ArrowLeft: -1, ArrowRight: 1 };

export const openedTab = () => document.body.dataset.tab;

export function openTab(wanted) {
  document.body.dataset.tab = wanted;
  for (const name of NAMES) {
    byId(`${name}-tab`).setAttribute("aria-selected", name === wanted);
    byId(`${name}-tab`).tabIndex = name === wanted ? 0 : -1;
    byId(name).hidden = name !== wanted;
  }
  byId(`${wanted}-tab`).focus();
}

for (const name of NAMES) {
  byId(`${name}-tab`).addEventListener("click", () => openTab(name));
  byId(`${name}-tab`).addEventListener("keydown", ({ key }) => {
    const shown = NAMES.filter((each) => !byId(`${each}-tab`).hidden);
    if (key in STEPS) openTab(shown.at((shown.indexOf(name) + STEPS[key]) % shown.length));
  });
}

document.addEventListener("modelloaded", () => {
  byId("audit-tab").hidden = !shownModel().criminal;
  if (byId("audit-tab").hidden && openedTab() === "audit") openTab("case");
});
