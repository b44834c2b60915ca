"""Finds every regular expression that the installed package holds, wherever it is kept."""

import ast
import gc
import inspect
import pkgutil
import re
import tomllib
import types
from collections import defaultdict
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path

import hmn
from hmn.bundle.folder import DEFAULT_BUNDLE, TAXONOMY
from hmn.extraction.facts.cues import FactCue, Wording, fact_cues
from hmn.extraction.patterns import DATA, Patterns, expand, sources
from hmn.taxonomy.scheme import Taxonomy
from hmn.taxonomy.stored_patterns import LINEAR_SEARCHES
from hmn_export.criminal_law.earlier_record import EARLIER_RECORD

PACKAGE = Path(hmn.__file__).parent
ANCHORED = {"match", "fullmatch"}
SEARCHING = {"compile", "search", "finditer", "findall", "sub", "subn", "split"}
CONTAINERS = (dict, list, tuple, set, frozenset, partial, types.BuiltinMethodType)


def project_patterns():
    """{(pattern, method): where it is}. The method is `finditer` unless every use is anchored."""
    found = {}
    modules = list(_modules())
    trees = {module: ast.parse(Path(module.__file__).read_bytes()) for module in modules}
    uses = {module: _uses(tree) for module, tree in trees.items()}
    seen = set()
    for module in modules:
        for name, value in vars(module).items():
            where = f"{module.__name__}.{name}"
            if isinstance(value, re.Pattern):
                methods = uses[module][name] - {"pattern"}
                for method in methods if methods <= ANCHORED else ["finditer"]:
                    found.setdefault((value, method), where)
            elif not isinstance(value, Patterns):
                for pattern in _held_by(_loaded(value), seen):
                    found.setdefault((pattern, "finditer"), where)
        for line, pattern, method in _written_in_calls(trees[module]):
            found.setdefault((pattern, method), f"{module.__name__}, line {line}")
    in_files = defaultdict(set)
    for module, tree in trees.items():
        for file, name, method in _uses_of_files(module, tree):
            in_files[file, name].add(method)
    for path in (DATA / "patterns").glob("*.toml"):
        for name in sources(path.stem):
            methods = in_files[path.stem, name] or {"other"}
            for method in methods if methods <= ANCHORED else ["finditer"]:
                pattern = getattr(Patterns(path.stem), name)
                found.setdefault((pattern, method), f"{path.name}: {name}")
    for cue in fact_cues().values():
        for field, kind in FactCue.model_fields.items():
            if kind.annotation == Wording and (pattern := cue.pattern(field)):
                found.setdefault((pattern, "finditer"), f"the cue {cue.name}.{field}")
    for path in DATA.glob("*.toml"):
        for text in _strings(tomllib.loads(path.read_text(encoding="utf-8"))):
            with suppress(re.error):
                if re.search(r"[*+{<]", text):
                    found.setdefault((re.compile(expand(text, "words")), "finditer"), path.name)
    bundles = (DEFAULT_BUNDLE, Path(__file__).parents[1] / "formats/1/bundle")
    stored = [aside for path in bundles for aside in Taxonomy.read(path / TAXONOMY).asides]
    for aside in (*stored, *EARLIER_RECORD):
        if aside.pattern.pattern not in LINEAR_SEARCHES:
            found.setdefault((aside.pattern, "finditer"), f"the aside for {aside.token}")
    return found


def _modules():
    for module in pkgutil.walk_packages(hmn.__path__, "hmn."):
        # Ray takes seconds to import.
        if not module.name.endswith(("__main__", ".cluster")):
            yield import_module(module.name)


def _uses(tree):
    """For each name, the attributes that are read from it; "other" where it is passed on."""
    uses, owners = defaultdict(set), set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            uses[node.value.id].add(node.attr)
            owners.add(node.value)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and node not in owners:
            uses[node.id].add("other")
    return uses


def _uses_of_files(module, tree):
    """Each use of a pattern file's entry, such as PATTERN.title.match, as (file, name, method)."""
    files = {name: own.file for name, own in vars(module).items() if isinstance(own, Patterns)}
    methods = {n.value: n.attr for n in ast.walk(tree) if isinstance(n, ast.Attribute)}
    for node in ast.walk(tree):
        match node:
            case ast.Attribute(ast.Name(owner), name) if owner in files:
                yield files[owner], name, methods.get(node, "other")


def _loaded(value):
    """What a cached function without arguments returns, since data files are read that way."""
    is_loader = hasattr(value, "cache_info") and not inspect.signature(value).parameters
    return value() if is_loader else value


def _held_by(value, seen):
    if isinstance(value, re.Pattern):
        yield value
    elif isinstance(value, CONTAINERS) or type(value).__module__.startswith("hmn."):
        if id(value) in seen:
            return
        seen.add(id(value))
        if isinstance(source := getattr(value, "pattern", None), str):
            yield re.compile(source)
        for part in gc.get_referents(value):
            yield from _held_by(part, seen)


def _written_in_calls(tree):
    """Patterns that a function gives to `re` as a plain string."""
    functions = (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef))
    for node in (node for function in functions for node in ast.walk(function)):
        match node:
            case ast.Call(ast.Attribute(ast.Name("re"), method), [ast.Constant(source), *_]) if (
                method in ANCHORED | SEARCHING
            ):
                yield node.lineno, re.compile(source), method if method in ANCHORED else "finditer"


def _strings(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _strings(part)
