// The work on one file. Starting another, or leaving the page, ends it.

export class JobSlot {
  /** `job.stage` is a key of the words, and `job.request` is set while the service works. */
  job = null;

  constructor(draw) {
    this.draw = draw;
    window.addEventListener("beforeunload", (event) => this.job?.request && event.preventDefault());
    window.addEventListener("pagehide", () => this.replace(null));
  }

  replace(next) {
    this.job?.request?.abort();
    if (this.job?.address) URL.revokeObjectURL(this.job.address);
    this.job = next;
    this.draw();
  }

  /** Runs `work(signal, update)` as a new job. Resolves to whether it is still the one on show. */
  async run(fields, work) {
    const own = { stage: "uploading", ...fields, fault: null, request: new AbortController() };
    const update = (change) => {
      Object.assign(own, change);
      if (own === this.job) this.draw();
    };
    this.replace(own);
    const ending = await work(own.request.signal, update).catch((fault) => ({ fault, stage: null }));
    update({ ...ending, request: null });
    return own === this.job;
  }
}

export function drawProgress(bar, { request, total, rows, stage }) {
  bar.hidden = !request;
  if (stage === "uploading" || !total) bar.removeAttribute("value");
  else bar.value = rows / total;
}
