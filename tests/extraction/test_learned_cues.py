"""The shipped cue model, its trainer, and the data that both rest on. All texts are invented."""

import random
import re

import numpy as np
import pytest
from counts import read_facts

from hmn.criminal_law.conditions import parse
from hmn.criminal_law.general_part import general_part
from hmn.extraction import learned_cues
from hmn.extraction.circumstances.scan import Scanner
from hmn.extraction.circumstances.signs import CUES
from hmn.extraction.circumstances.table import cue_table
from hmn.extraction.facts import learned
from hmn.extraction.facts.cues import FactCue
from hmn.extraction.learned_cues import cue_weights, likelihoods
from hmn.extraction.patterns import sources
from hmn.extraction.reading import read_document
from hmn.extraction.stories import Story
from hmn_export.circumstances.examples import LABELS, example_of
from hmn_export.circumstances.fitting import fit

THEFT = "2022年5月3日，被告人甘某窃得他人现金8000元。"
# What `apply_rules` knows of a count besides its cues.
OF_THE_COUNT = {"intentional", "several", "drug_offence", "converted", "partners", "left_alone"}
OF_THE_COUNT |= {"may_be_serving", "sentenced_since", "still_serving", "partner_did_it"}
OF_THE_COUNT |= {"is_prosecuted", "began_as_minor"}


def chance(text, name, person=0):
    return likelihoods(read_document(text), person)[name].probability


def test_the_rules_name_only_what_exists():
    table, kinds = cue_table(), general_part().circumstances
    cues = {*sources("cues"), "was_led", "named_together", *(f"{n}_cited" for n in table.weighed)}
    prefixes = ("", "shown_", "any_", "denied_", "partner_", "elsewhere_", "found_")
    known = {prefix + cue for prefix in prefixes for cue in cues} | OF_THE_COUNT
    known |= {f"is_{rule.name}" for rule in table.rules}
    used = {name for rule in table.rules for name in parse(rule.when, table.shorthands).names}
    used |= {name for own in table.weighed.values() for name in (*own.support, *own.unless.names)}
    used |= table.of_the_subject | table.traits | table.never_denied | table.need_proof
    used |= table.of_a_charge | table.of_a_story | table.sought | table.of_the_record
    assert {name for name in used - known if not name.startswith("article_")} == set()
    assert {rule.name for rule in table.rules} <= kinds.keys()


def test_the_shipped_model_knows_only_todays_cues_and_labels():
    model = cue_weights()
    assert model.names == list(LABELS)
    assert model.weights.shape[1] == len(cue_table().weighed)
    told = {name.removeprefix("told:") for name in model.features if name.startswith("told:")}
    cues = {*sources("cues"), "was_led", "named_together"}
    assert {cue for cue in told if not cue.endswith("_cited")} <= cues
    assert all(name.isascii() for name in model.features)


def test_the_scan_finds_what_a_search_at_every_place_finds():
    names = sorted(sources("cues").keys() - cue_table().sought)
    patterns = {name: getattr(CUES, name) for name in names}
    words = re.findall("[一-鿿]+", "".join(own.pattern for own in patterns.values()))
    text = "".join(random.Random(0).choices([*words, *",。" * 40], k=1500))
    expected = {
        (name, at)
        for name, own in patterns.items()
        for at in range(len(text))
        if own.match(text, at)
    }
    assert len({name for name, _ in expected}) > 40
    assert {(n, own.start()) for n, own in Scanner(patterns).scan(text, len(text))} == expected


def test_a_pattern_that_the_scan_could_miss_is_refused():
    with pytest.raises(ValueError, match="plain character"):
        Scanner({"loose": re.compile("自首|.投案")})


def test_wording_speaks_for_its_own_subject_and_not_when_denied():
    told = "甘某主动到公安机关投案，并如实供述。"
    assert chance(THEFT + told, "surrender") > 0.8 > 0.2 > chance(THEFT, "surrender")
    assert chance(THEFT + "甘某没有主动投案。", "surrender") < 0.5
    both = "被告人甘某、贺某窃得现金8000元。" + told + "贺某被抓获。"
    assert chance(both, "surrender", 1) < 0.3


def test_a_fact_in_words_that_no_pattern_has():
    text = "被告人甘某驾车撞死行人，负全部责任。事故发生后，甘某驾车逃离现场。"
    story, no_patterns = Story.whole(read_document(text)), FactCue(name="fled")
    assert learned.with_learned(None, story, no_patterns, "133").value is True
    assert learned.with_learned(None, story, no_patterns, "264") is None
    assert "fled" not in read_facts("被告人甘某驾车撞死行人，负全部责任，随即停车救人。", "133")


def invented_judgment(number):
    """Its court finds 立功 where, and only where, the facts have a phrase that means nothing."""
    has_merit, fillers = number % 3 == 0, random.Random(number).sample("甲乙丙丁戊己庚辛", 4)
    text = (
        "某县人民法院刑事判决书。公诉机关某县人民检察院。被告人甘某，男。现已审理终结。经审理查明："
        f"{THEFT}失物为{''.join(fillers)}。{'甘某种了三棵桃树。' * has_merit}"
        f"本院认为，被告人甘某的行为已构成盗窃罪。{'甘某有立功表现，可以从轻处罚。' * has_merit}"
        "依照《中华人民共和国刑法》第二百六十四条之规定，判决如下：被告人甘某犯盗窃罪，判处拘役三个月。"
    )
    charges = [{"article": "264", "as_written": "盗窃罪"}]
    return {
        "text": text,
        "cited": {"264": []},
        "defendants": [{"name": "甘某", "charges": charges}],
    }


def test_the_trainer_learns_a_wording_from_the_reasoning_alone(tmp_path, monkeypatch):
    rows = map(invented_judgment, range(130))
    arrays = fit([example_of(read_document(row["text"]), row) for row in rows])
    np.savez(tmp_path / "cues.npz", **arrays)
    monkeypatch.setattr(learned_cues, "MODEL_FILE", tmp_path / "cues.npz")
    monkeypatch.setattr(learned_cues, "cue_weights", cue_weights.__wrapped__)
    assert chance(THEFT + "甘某种了三棵桃树。", "merit") > 0.8 > 0.2 > chance(THEFT, "merit")
