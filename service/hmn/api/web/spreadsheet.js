// A spreadsheet: the upload, any question about its layout, the progress and the download.

import { byId, make, onSubmit } from "./dom.js";
import { keepDrawn, say, sayFault } from "./language.js";
import { loadedModel } from "./models.js";
import { Fault, scoreFile } from "./service.js";

// `stage` is a key of words.js, or null once there is a `fault`.
let job = null;

export function takeFiles(files) {
  if (files.length === 1) return start(files[0], {});
  replaceJob({ fault: new Fault("one_file") });
}

function replaceJob(next) {
  job?.request?.abort();
  if (job?.address) URL.revokeObjectURL(job.address);
  job = next;
  draw();
}

async function start(file, options) {
  const own = { file, options, stage: "uploading", request: new AbortController() };
  const update = (change) => {
    if (own !== job) return;
    Object.assign(job, change);
    draw();
  };
  replaceJob(own);
  byId("cancel").focus();
  try {
    const { name } = await loadedModel();
    const onProgress = ({ rows, total }) => update({ stage: "scoring", rows, total });
    const query = { ...options, model: name };
    const { workbook, rows, errors } = await scoreFile(file, query, onProgress, own.request.signal);
    if (own !== job) return;
    const stage = errors ? "finishedWithErrors" : "finished";
    update({ stage, rows, errors, request: null, address: URL.createObjectURL(workbook) });
    byId("download").focus();
  } catch (fault) {
    if (own !== job) return;
    const choices = fault.choices ?? [];
    byId("choice").replaceChildren(...choices.map((value) => make("option", { value }, value)));
    update({ stage: null, fault, request: null });
    if (byId("key-form").hidden) byId(choices.length ? "choice" : "browse").focus();
  }
}

function draw() {
  byId("job").hidden = !job;
  if (!job) return;
  const asking = job.fault?.choices?.length > 0;
  const name = job.file?.name ?? "";
  const progress = byId("progress");
  byId("file-name").textContent = name;
  byId("file-name").hidden = !name;
  byId("job-status").textContent = job.stage ? say(job.stage, job) : "";
  byId("job-fault").textContent = asking ? "" : sayFault(job.fault);
  byId("question").hidden = !asking;
  if (asking) byId("question-label").textContent = say(`option.${job.fault.option}`);
  progress.hidden = !job.request && !job.address;
  if (job.stage === "uploading") progress.removeAttribute("value");
  else progress.value = job.total ? job.rows / job.total : 1;
  byId("cancel").hidden = !job.request;
  byId("download").hidden = !job.address;
  if (job.address) {
    byId("download").href = job.address;
    byId("download").download = say("resultFile", { name: name.replace(/\.\w+(\.gz)?$/, "") });
  }
}

byId("browse").addEventListener("click", () => byId("file").click());
byId("file").addEventListener("change", ({ target }) => {
  if (target.files.length) takeFiles([...target.files]);
  // Or choosing the same file again, once mended, would do nothing.
  target.value = "";
});
byId("cancel").addEventListener("click", () => {
  replaceJob({ file: job.file, stage: "cancelled" });
  byId("browse").focus();
});
onSubmit(byId("question"), () =>
  start(job.file, { ...job.options, [job.fault.option]: byId("choice").value }),
);
document.addEventListener("modelloaded", () => {
  if (["key_needed", "unauthorized"].includes(job?.fault?.code)) start(job.file, job.options);
});
window.addEventListener("beforeunload", (event) => job?.request && event.preventDefault());
window.addEventListener("pagehide", () => replaceJob(null));
keepDrawn(draw);
