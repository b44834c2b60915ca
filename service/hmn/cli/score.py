"""`hmn score`: a file or a folder of cases in, one file of results out."""

import signal
import sys
import time
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from datetime import date
from pathlib import Path

from tqdm import tqdm

from hmn.batch.engines import Engine, LocalEngine, Task
from hmn.batch.partial_results import Journal, open_journal
from hmn.batch.scoring import Asking
from hmn.batch.sources import Source, find_sources
from hmn.batch.writers import Format, open_writer
from hmn.errors import HmnError, InputError
from hmn.inference.runtime import available_cpus
from hmn.predictor import Predictor
from hmn.readers.rows import Reading

FORMATS: dict[str, Format] = {".jsonl": "jsonl", ".ndjson": "jsonl", ".csv": "csv", ".xlsx": "xlsx"}
# Segmenting holds the interpreter's lock, so further threads would only wait.
MOST_THREADS = 4
REQUESTS_AT_ONCE = 4


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("cases", type=Path, metavar="FILE", help="JSONL, CSV, xlsx, Parquet, or a folder of them")
    add("--out", type=Path, required=True, metavar="FILE", help="ends in .jsonl, .csv or .xlsx")
    add("--column", help="the facts' column, by name or by letter")
    add("--id-column", metavar="COLUMN", help="the ids' column, by name or by letter")
    add("--sheet", help="the workbook's sheet, by name")
    add("--model", help="a bundle's folder; with --url, the name of one of the server's models")
    add("--statute", type=Path, metavar="FILE", help="the statute's wording, to add to JSONL")
    add("--top-k", type=_positive, default=5, metavar="N", help="candidates a row, in JSONL")
    add("--explain", action="store_true", help="add the evidence, in JSONL")
    add("--offence-date", type=_day, metavar="DATE", help="warn of articles not in force then")
    where = parser.add_mutually_exclusive_group().add_argument
    where("--url", help="score on this server; its key, if any, comes from HMN_API_KEY")
    where("--ray", metavar="ADDRESS", help="score on this Ray cluster")
    where("--device", choices=["cpu", "cuda", "auto"], default="cpu", help="score here, on this")
    add("--workers", type=_positive, metavar="N", help="threads, requests or Ray tasks at once")
    add("--patience", type=_positive, default=600, metavar="SECONDS", help="with a busy --url")
    add("--max-fact-chars", type=_positive, default=200_000, metavar="N", help="in one fact")
    add("--max-file-bytes", type=_positive, default=16 << 30, metavar="N", help="once unpacked")
    add("--restart", action="store_true", help="drop an interrupted run's results")


def run(arguments: Namespace) -> None:
    started = time.monotonic()
    out: Path = arguments.out
    kind = _format_of(out)
    reading = Reading(
        arguments.max_fact_chars,
        arguments.max_file_bytes,
        arguments.column,
        arguments.id_column,
        arguments.sheet,
    )
    asking = Asking(arguments.top_k, arguments.explain, arguments.offence_date)
    sources, others = find_sources(arguments.cases, out, reading)
    if others:
        _tell(f"passing over {len(others):,} files of other kinds, such as {others[0]!r}")
    stamps = [source.stamp() for source in sources]
    with ExitStack() as stack:
        engine = _engine(arguments, asking, stack)
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        identity = [stamps, reading, asking, engine.version, arguments.statute is not None]
        with open_journal(out, identity, restart=arguments.restart) as journal:
            resumed = journal.rows
            try:
                total = _score(engine, sources, journal)
                if journal.rows != total or stamps != [source.stamp() for source in sources]:
                    raise HmnError("the cases changed during the run: run again with --restart")
                journal.publish(out, open_writer(kind, with_file=sources[0].name is not None))
            except KeyboardInterrupt:
                _tell(f"stopped after {journal.rows:,} rows: the same command resumes")
                raise
    print(_summary(journal, resumed, time.monotonic() - started, out))


def _format_of(out: Path) -> Format:
    if (kind := FORMATS.get(out.suffix.lower())) is None or out.is_dir():
        raise InputError("--out must name a file that ends in .jsonl, .csv or .xlsx")
    out.parent.mkdir(parents=True, exist_ok=True)
    return kind


def _engine(arguments: Namespace, asking: Asking, stack: ExitStack) -> Engine:
    if arguments.url is not None:
        from hmn.batch.client import Client
        from hmn.batch.remote import RemoteEngine

        if arguments.statute:
            raise InputError("with --url, the wording comes from the server's own --statute")
        client = stack.enter_context(closing(Client(arguments.url, arguments.patience, _tell)))
        return RemoteEngine(client, arguments.model, asking, arguments.workers or REQUESTS_AT_ONCE)
    bundle = None if arguments.model in (None, "default") else Path(arguments.model)
    workers = arguments.workers or min(available_cpus(), MOST_THREADS)
    threads = 1 if arguments.workers or arguments.ray else available_cpus() // workers
    predictor = Predictor.load(bundle, threads, device=arguments.device, statute=arguments.statute)
    if arguments.ray is not None:
        from hmn.batch.cluster import RayEngine

        engine = RayEngine(arguments.ray, predictor, arguments.statute, asking, arguments.workers)
        return stack.enter_context(closing(engine))
    if arguments.device == "auto":
        _tell(f"scoring on {predictor.provider}")
    return LocalEngine(predictor, asking, workers)


def _score(engine: Engine, sources: Sequence[Source], journal: Journal) -> int:
    """Fill the journal, and return the number of rows that the files hold."""
    on_screen = sys.stderr.isatty()
    checking = tqdm(
        engine.count(sources),
        "checking",
        len(sources),
        leave=False,
        unit="file",
        disable=not on_screen,
    )
    counts = list(checking)
    if not (total := sum(counts)):
        raise InputError("the folder's files hold no case")
    if journal.rows:
        _tell(f"resuming after {journal.rows:,} of {total:,} rows")
    with (
        tqdm(
            desc="scoring",
            total=total,
            initial=journal.rows,
            unit="row",
            mininterval=0.2 if on_screen else 10,
        ) as progress,
        closing(engine.score(list(_remaining(sources, counts, journal.rows)))) as results,
    ):
        for lines in results:
            journal.add(lines)
            progress.update(len(lines))
    return total


def _remaining(sources: Sequence[Source], counts: Sequence[int], done: int) -> Iterator[Task]:
    for source, count in zip(sources, counts, strict=True):
        if done < count:
            yield source, done
        done = max(0, done - count)


def _summary(journal: Journal, resumed: int, seconds: float, out: Path) -> str:
    no_match = journal.warnings["no_match"]
    lines = [
        f"{journal.rows:,} rows: {journal.rows - journal.errors - no_match:,} with suggestions, "
        f"{no_match:,} with no match, {journal.errors:,} with an error",
        *(f"  {error}" for error in journal.first_errors),
    ]
    if unshown := journal.errors - len(journal.first_errors):
        lines.append(f"  and {unshown:,} more, each in its own row")
    rate = (journal.rows - resumed) / seconds
    return "\n".join([*lines, f"wrote {out} in {seconds:.1f} s ({rate:,.0f} rows a second)"])


def _tell(news: str) -> None:
    tqdm.write(f"hmn: {news}", sys.stderr)


def _positive(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 2**50:
        raise ArgumentTypeError("must be a whole number above 0")
    return int(text)


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise ArgumentTypeError("must be a real date, written as 2023-05-06") from None
