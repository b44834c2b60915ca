import re
from collections import Counter
from datetime import date

import pytest
from shared_data import DATA, needs_data

from hmn.taxonomy.wording import read_statute
from hmn_export.criminal_law.amendments import read_histories
from hmn_export.criminal_law.build_taxonomy import build_taxonomy
from hmn_export.criminal_law.taxonomy import TAXONOMY_FILE, load_taxonomy
from hmn_export.data.corpus import read_cases

TAXONOMY = load_taxonomy()
ARTICLES = {article.id: article for article in TAXONOMY.articles}
CHARGES = {(a.id, charge.name): charge for a in TAXONOMY.articles for charge in a.charges}
CODE, EIGHTH, NINTH = date(1997, 10, 1), date(2011, 5, 1), date(2015, 11, 1)
ELEVENTH, TWELFTH = date(2021, 3, 1), date(2024, 3, 1)


def test_it_is_the_whole_special_part_without_wording():
    assert [law.id for law in TAXONOMY.laws] == [str(number) for number in range(1, 11)]
    assert {int(article.partition("-")[0]) for article in ARTICLES} == set(range(102, 452))
    assert Counter(a.role for a in TAXONOMY.articles) == {"offence": 363, "penalty": 3, "other": 35}
    assert not any(article.text for article in TAXONOMY.articles)


@pytest.mark.parametrize(
    ("article", "written"),
    [
        ("102", "第一百零二条"),
        ("110", "第一百一十条"),
        ("114", "第一百一十四条"),
        ("120-6", "第一百二十条之六"),
        ("133-1", "第一百三十三条之一"),
        ("200", "第二百条"),
    ],
)
def test_citations(article, written):
    assert ARTICLES[article].citation == f"《中华人民共和国刑法》{written}"


@pytest.mark.parametrize(
    ("article", "role", "offences"),
    [
        ("383", "penalty", "382 385"),
        ("386", "penalty", "385"),
        ("390", "penalty", "389 393"),
        ("269", "other", "263"),
        ("220", "other", "213 214 215 216 217 218 219 219-1"),
        ("287", "other", ""),
    ],
)
def test_an_article_that_is_no_offence_knows_its_offences(article, role, offences):
    assert (ARTICLES[article].role, ARTICLES[article].accompanies) == (role, (*offences.split(),))


@pytest.mark.parametrize(
    ("article", "name", "paragraph", "selective"),
    [
        ("133-1", "危险驾驶罪", 1, False),
        ("264", "盗窃罪", None, False),
        ("345", "盗伐林木罪", 1, False),
        ("345", "滥伐林木罪", 2, False),
        ("115", "失火罪", 2, False),
        ("277", "袭警罪", 5, False),
        ("358", "协助组织卖淫罪", 4, False),
        ("242", "聚众阻碍解救被收买的妇女、儿童罪", 2, True),
        ("347", "走私、贩卖、运输、制造毒品罪", 1, True),
        ("322", "偷越国（边）境罪", None, True),
        ("341", "危害珍贵、濒危野生动物罪", 1, False),
    ],
)
def test_charges(article, name, paragraph, selective):
    charge = CHARGES[article, name]
    assert (charge.paragraph, charge.selective) == (paragraph, selective)


@pytest.mark.parametrize(
    ("article", "since", "amended", "repealed"),
    [
        ("232", CODE, (), None),
        ("133", CODE, (), None),
        ("133-1", EIGHTH, (NINTH,), None),
        ("287-2", NINTH, (), None),
        ("291-2", ELEVENTH, (), None),
        ("199", CODE, (EIGHTH,), NINTH),
        ("360", CODE, (NINTH,), None),
        ("390", CODE, (NINTH, TWELFTH), None),
        ("342", CODE, (date(2001, 8, 31),), None),
        ("190", CODE, (date(1998, 12, 29),), None),
        ("410", CODE, (date(2009, 8, 27),), None),
    ],
)
def test_histories(article, since, amended, repealed):
    found = ARTICLES[article]
    assert (found.in_force_since, found.amended, found.repealed) == (since, amended, repealed)


def test_exactly_the_inserted_articles_are_younger_than_the_code():
    assert all(("-" in a.id) == (a.in_force_since > CODE) for a in TAXONOMY.articles)


def test_an_amendment_changes_only_the_articles_that_it_instructs(tmp_path):
    path = tmp_path / "13.txt"
    path.write_text(
        "2030年1月2日 通过\n"
        "一、在刑法第十条后增加二条，作为第十条之一、第十条之二：\n"
        "“第十条之一 将第九条的花木修改为树木。”\n"
        "二、将刑法第十一条修改为：“依照第十二条补种。”\n"
        "三、删去刑法第十三条第二款。\n"
        "四、删去刑法第十四条。\n"
        "五、本修正案自2030年6月1日起施行。\n",
        encoding="utf-8",
    )
    day, histories = date(2030, 6, 1), read_histories([path])
    assert {a for a, h in histories.items() if h.in_force_since == day} == {"10-1", "10-2"}
    assert {a for a, h in histories.items() if day in h.amended} == {"11", "13"}
    assert {a for a, h in histories.items() if h.repealed} == {"14"}


@needs_data
def test_the_shipped_file_is_what_the_command_builds():
    assert build_taxonomy(DATA).to_json() == TAXONOMY_FILE.read_text(encoding="utf-8")


@needs_data
def test_the_history_explains_the_differences_between_2017_and_2023():
    older, newer = (
        {article: re.sub(r"\W", "", text) for article, text in read_statute(DATA / name).items()}
        for name in ("criminal-law-2017.txt", "criminal-law-2023.txt")
    )
    added = {a.id for a in TAXONOMY.articles if a.in_force_since >= ELEVENTH}
    amended = {a.id for a in TAXONOMY.articles if {ELEVENTH, TWELFTH} & set(a.amended)}
    assert ARTICLES.keys() - older.keys() == added | {"199"}
    changed = {a for a in ARTICLES.keys() & older.keys() if older[a] != newer[a]}
    # The 2017 copy misses changes of 1998 and 2011 to three, and differs by a character in three.
    assert changed == amended | {"190", "205", "206"} | {"162-1", "299", "389"}


@needs_data
def test_held_out_cases_cite_other_articles_beside_their_offences():
    beside = [
        not ARTICLES[article].accompanies or set(ARTICLES[article].accompanies) & {*case.articles}
        for case in read_cases(DATA / "cases" / "valid.jsonl.gz", TAXONOMY, pytest.fail)
        for article in case.articles
        if ARTICLES[article].role != "offence"
    ]
    assert sum(map(bool, beside)) / len(beside) > 0.98
