// Calls to the service. Addresses are relative, so the page also works under a proxy's prefix.

const XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";

let key = "";

export class Fault extends Error {
  constructor(code, problem = {}) {
    super(problem.detail ?? problem.message ?? code);
    this.code = code;
    this.option = problem.option;
    this.choices = problem.choices ?? [];
  }
}

export function setKey(value) {
  key = value.trim();
}

/** The JSON answer to a GET, or to a POST of `body`. */
export async function ask(path, body, signal) {
  const post = { method: "POST", body: JSON.stringify(body), signal };
  const response = await send(path, body && post, body && { "Content-Type": "application/json" });
  return response.json().catch(() => Promise.reject(new Fault("cut_off")));
}

/** Scores a spreadsheet. Resolves to the counts and the workbook only once it is whole. */
export async function scoreFile(file, options, onProgress, signal) {
  const query = new URLSearchParams({ ...options, format: "xlsx", progress: true });
  const response = await send(`v1/predict/file?${query}`, { method: "POST", body: file, signal });
  const pieces = [];
  onProgress({ rows: 0, total: Number(response.headers.get("X-Total-Rows")) });
  for await (const line of linesOf(response)) {
    if (line.error) throw new Fault(line.error.code, line.error);
    if (line.done) return { ...line, workbook: new Blob(pieces, { type: XLSX }) };
    pieces.push(Uint8Array.from(atob(line.data), (byte) => byte.charCodeAt(0)));
    onProgress(line);
  }
  throw new Fault("cut_off");
}

async function send(path, request, headers) {
  // A header cannot carry other characters, so such a key cannot be right.
  if (/[^ -~]/.test(key)) throw refusedKey();
  const response = await fetch(path, {
    ...request,
    cache: "no-store",
    headers: { ...headers, ...(key && { "X-API-Key": key }) },
  }).catch(() => Promise.reject(new Fault("unreachable")));
  if (response.ok) return response;
  if (response.status === 401) throw refusedKey();
  if (response.status === 429 || response.status === 503) throw new Fault("busy");
  // A proxy's error page is not a problem document.
  const problem = await response.json().catch(() => ({ detail: `HTTP ${response.status}` }));
  throw new Fault(problem.code, problem);
}

function refusedKey() {
  document.dispatchEvent(new Event("keywanted"));
  return new Fault(key ? "unauthorized" : "key_needed");
}

async function* linesOf(response) {
  const reader = response.body.getReader();
  const decoder = new TextDecoder();
  let unfinished = "";
  for (;;) {
    const { done, value } = await reader.read().catch(() => ({ done: true }));
    if (done) return;
    const lines = (unfinished + decoder.decode(value, { stream: true })).split("\n");
    unfinished = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}
