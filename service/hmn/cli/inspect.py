"""`hmn inspect`."""

import argparse
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import orjson

from hmn.bundle.definition_map import law_shares
from hmn.bundle.folder import Bundle
from hmn.errors import InputError
from hmn.taxonomy.wording import read_statute

_BAR_WIDTH = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("model", nargs="?", metavar="DIR", help="default: the shipped bundle")
    add("--article", metavar="ID", help="describe one article")
    add("--statute", type=Path, metavar="FILE", help="show how its definition was decomposed")


def run(arguments: argparse.Namespace) -> None:
    bundle = Bundle.read(arguments.model)
    if arguments.article:
        lines = list(_article(bundle, arguments.article, arguments.statute))
    elif arguments.statute:
        raise InputError("--statute shows one article's definition: add --article")
    else:
        lines = list(_summary(bundle))
    print("\n".join(lines))


def _summary(bundle: Bundle) -> Iterator[str]:
    manifest, taxonomy = bundle.manifest, bundle.taxonomy
    trained = [a.id for a in taxonomy.articles if manifest.training_counts.get(a.id)]
    megabytes = sum(map(len, bundle.files.values())) / 1e6
    yield f"bundle     {bundle.path} ({megabytes:.1f} MB, format {manifest.format})"
    yield f"version    {bundle.version}"
    yield f"taxonomy   {taxonomy.name} {taxonomy.version or ''}".rstrip()
    yield (
        f"labels     {len(taxonomy.laws)} laws, {len(taxonomy.articles)} articles "
        f"({len(trained)} with training cases), {len(taxonomy.charges)} charges"
    )
    for entry in manifest.experts:
        reads = f"segmenter {entry.segmenter}" if entry.segmenter else f"reads {entry.reads}"
        yield f"expert     {entry.name} ({reads})"
    for title, record in (("metrics", manifest.metrics), ("provenance", manifest.provenance)):
        yield f"\n{title}"
        yield from (f"  {key}: {orjson.dumps(value).decode()}" for key, value in record.items())
    if len(manifest.experts) > 1:
        yield "\nthe experts' weights, for each article with training cases"
        width = max(map(len, taxonomy.position))
        yield from (f"  {article:{width}} {_weights(bundle, article)}" for article in trained)


def _weights(bundle: Bundle, article: str) -> str:
    weights = [(entry.trust.get(article, 0.0), entry.name) for entry in bundle.manifest.experts]
    total = sum(weight for weight, _ in weights) or 1
    shares = ((weight / total, name) for weight, name in sorted(weights, reverse=True))
    return ", ".join(f"{name} {share:.0%}" for share, name in shares if share >= 0.005)


def _article(bundle: Bundle, article_id: str, statute: Path | None) -> Iterator[str]:
    manifest, taxonomy = bundle.manifest, bundle.taxonomy
    if article_id not in taxonomy.position:
        example = max(taxonomy.position, key=len)
        raise InputError(f"the bundle has no article {article_id!r}; its ids look like {example}")
    if statute:
        taxonomy = taxonomy.with_wording(read_statute(statute))
    index = taxonomy.position[article_id]
    article, law = taxonomy.articles[index], taxonomy.laws[taxonomy.parents[index]]
    yield f"{article.citation} ({article.role})"
    yield f"law        {law.id} {law.name}"
    yield f"charges    {'; '.join(charge.name for charge in article.charges) or 'none'}"
    yield f"cases      {manifest.training_counts.get(article_id, 0)}"
    yield f"threshold  {manifest.article_thresholds[article_id]}"
    history = [f"amended {day}" for day in article.amended]
    history[:0] = [f"in force {article.in_force_since}"] if article.in_force_since else []
    history += [f"repealed {article.repealed}"] if article.repealed else []
    if history:
        yield f"history    {', '.join(history)}"
    if len(manifest.experts) > 1:
        yield f"weights    {_weights(bundle, article_id)}"
    if article.text:
        yield from _decomposition(law_shares(bundle, article))


def _decomposition(shares: list[tuple[str, float]]) -> Iterator[str]:
    if not shares:
        yield "\nNo network of this bundle read the definition."
        return
    middle = median(share for _, share in shares)
    yield "\nEach part's alignment with the sibling articles. Parts above the median speak"
    yield "more for the law; the others set the article apart."
    for word, share in shares:
        text = " ".join(word.split())
        side = "law" if share > middle else "article"
        yield f"  {share:5.2f} {'#' * round(share * _BAR_WIDTH):{_BAR_WIDTH}} {side:8}{text}"
