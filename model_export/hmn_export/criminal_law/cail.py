"""CAIL2018's labels: article numbers that fold 133-1 into 133, and charges as once named."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from hmn.errors import InputError
from hmn.taxonomy.scheme import Article, Taxonomy

# The 183 article numbers over which the contest averages its score.
_SCORED = """
114 115 116 117 118 119 122 124 125 127 128 130 132 133 134 135 136 140 141 143 144 147 149 150 151
152 153 155 156 158 159 161 162 163 164 168 170 171 172 175 176 177 184 185 186 191 192 193 194 196
198 199 200 201 205 209 210 211 212 213 214 215 217 220 223 224 225 226 227 228 231 232 233 234 235
236 237 238 239 240 241 243 244 245 246 248 253 258 260 261 262 263 264 266 267 268 269 270 271 272
273 274 275 276 277 279 280 281 282 283 285 286 288 290 291 292 293 294 295 302 303 305 307 308 310
312 313 314 315 316 326 328 333 336 338 340 341 342 343 344 345 346 347 348 349 350 351 352 353 354
356 357 358 359 360 361 363 364 367 369 372 375 382 383 384 385 386 387 388 389 390 391 392 393 395
396 397 399 402 404 413 417 418
"""
SCORED_ARTICLES = frozenset(_SCORED.split())

# Each current name with the names that it replaced, all without the closing 罪.
FORMER_NAMES = {
    "投放危险物质": ["投毒"],
    "过失投放危险物质": ["过失投毒"],
    "帮助恐怖活动": ["资助恐怖活动"],
    "非法制造、买卖、运输、储存危险物质": ["非法买卖、运输核材料"],
    "盗窃、抢夺枪支、弹药、爆炸物、危险物质": ["盗窃、抢夺枪支、弹药、爆炸物"],
    "抢劫枪支、弹药、爆炸物、危险物质": ["抢劫枪支、弹药、爆炸物"],
    "强令、组织他人违章冒险作业": ["强令违章冒险作业"],
    "生产、销售、提供假药": ["生产、销售假药"],
    "生产、销售、提供劣药": ["生产、销售劣药"],
    "生产、销售不符合安全标准的食品": ["生产、销售不符合卫生标准的食品"],
    "走私国家禁止进出口的货物、物品": ["走私珍稀植物、珍稀植物制品"],
    "走私废物": ["走私固体废物"],
    "欺诈发行证券": ["欺诈发行股票、债券"],
    "违规披露、不披露重要信息": ["提供虚假财会报告"],
    "非国家工作人员受贿": ["公司、企业人员受贿"],
    "对非国家工作人员行贿": ["对公司、企业人员行贿"],
    "徇私舞弊低价折股、出售公司、企业资产": ["徇私舞弊低价折股、出售国有资产"],
    "操纵证券、期货市场": ["操纵证券、期货交易价格", "操纵证券交易价格"],
    "违法发放贷款": ["违法向关系人发放贷款"],
    "吸收客户资金不入账": ["用账外客户资金非法拆借、发放贷款"],
    "违规出具金融票证": ["非法出具金融票证"],
    "逃税": ["偷税"],
    "提供虚假证明文件": ["中介组织人员提供虚假证明文件"],
    "出具证明文件重大失实": ["中介组织人员出具证明文件重大失实"],
    "强奸": ["奸淫幼女"],
    "强制猥亵、侮辱": ["强制猥亵、侮辱妇女", "强制猥亵妇女", "强制侮辱妇女"],
    "强迫劳动": ["强迫职工劳动"],
    "侵犯公民个人信息": ["非法获取公民个人信息", "出售、非法提供公民个人信息"],
    "伪造、变造、买卖身份证件": ["伪造、变造居民身份证", "伪造居民身份证", "变造居民身份证"],
    "非法生产、销售专用间谍器材、窃听、窃照专用器材": ["非法生产、销售间谍专用器材"],
    "侮辱国旗、国徽、国歌": ["侮辱国旗、国徽"],
    "组织、利用会道门、邪教组织、利用迷信致人重伤、死亡": [
        "组织、利用会道门、邪教组织、利用迷信致人死亡"
    ],
    "盗窃、侮辱、故意毁坏尸体、尸骨、骨灰": ["盗窃、侮辱尸体"],
    "拒绝提供间谍犯罪、恐怖主义犯罪、极端主义犯罪证据": ["拒绝提供间谍犯罪证据"],
    "掩饰、隐瞒犯罪所得、犯罪所得收益": ["窝藏、转移、收购、销售赃物"],
    "妨害动植物防疫、检疫": ["逃避动植物检疫"],
    "污染环境": ["重大环境污染事故"],
    "危害珍贵、濒危野生动物": [
        "非法猎捕、杀害珍贵、濒危野生动物",
        "非法收购、运输、出售珍贵、濒危野生动物、珍贵、濒危野生动物制品",
    ],
    "非法占用农用地": ["非法占用耕地"],
    "危害国家重点保护植物": [
        "非法采伐、毁坏国家重点保护植物",
        "非法收购、运输、加工、出售国家重点保护植物、国家重点保护植物制品",
        "非法采伐、毁坏珍贵树木",
    ],
    "非法收购、运输盗伐、滥伐的林木": ["非法收购盗伐、滥伐的林木"],
    "非法生产、买卖、运输制毒物品、走私制毒物品": ["非法买卖制毒物品", "走私制毒物品"],
    "战时拒绝军事征收、征用": ["战时拒绝军事征用"],
    "食品、药品监管渎职": ["食品监管渎职"],
    "非法批准征收、征用、占用土地": ["非法批准征用、占用土地"],
}

_SPELLING = str.maketrans("帐()", "账（）", "[]【】 ")


def _bare(name: str) -> str:
    return name.translate(_SPELLING).removesuffix("罪")


def _shortens(short: str, full: str) -> bool:
    characters = iter(full)
    return all(character in characters for character in short)


class CailLabels:
    """Turns a row's article numbers and charge names into a taxonomy's."""

    def __init__(self, taxonomy: Taxonomy) -> None:
        self._articles = {article.id: article for article in taxonomy.articles}
        self._families: dict[str, list[Article]] = defaultdict(list)
        for article in taxonomy.articles:
            self._families[article.id.partition("-")[0]].append(article)
        self._names = {_bare(name): name for _, name in taxonomy.charges}
        for current, formers in FORMER_NAMES.items():
            if name := self._names.get(_bare(current)):
                self._names = {_bare(former): name for former in formers} | self._names

    def charges(self, names: Iterable[str], articles: Collection[str]) -> list[tuple[str, str]]:
        """The named charges that these articles define, as (article id, current name)."""
        cited = [self._articles[article] for article in articles]
        current = self._current_names(names, cited)
        return [
            (a.id, charge.name) for a in cited for charge in a.charges if charge.name in current
        ]

    def exact_articles(self, numbers: Sequence[str], names: Iterable[str]) -> list[str]:
        """The articles that the numbers stand for, given the charges."""
        families = [self._families.get(number) or [self._articles[number]] for number in numbers]
        current = self._current_names(names, [a for family in families for a in family])
        cited = [article for family in families for article in _charged_in(family, current)]
        for name in sorted(current - {c.name for article in cited for c in article.charges}):
            cited.append(self._offence_behind(cited, name))
        return list(dict.fromkeys(article.id for article in cited))

    def _current_names(self, names: Iterable[str], articles: Sequence[Article]) -> set[str]:
        """A name that fits nothing, such as the section heading 走私, is left out."""
        current = set()
        for name in map(_bare, names):
            if name in self._names:
                current.add(self._names[name])
                continue
            selective = {c.name for article in articles for c in article.charges if c.selective}
            fitting = [full for full in selective if _shortens(name, _bare(full))]
            # 走私 alone would fit the one selective name among the smuggling charges.
            if len(fitting) == 1 and len(name) > 2:
                current.update(fitting)
        return current

    def _offence_behind(self, cited: Iterable[Article], name: str) -> Article:
        """Courts often cite only the sentence (383) for a charge that 382 defines."""
        for article in cited:
            for offence in filter(None, map(self._articles.get, article.accompanies)):
                if any(charge.name == name for charge in offence.charges):
                    return offence
        raise InputError(f"none of its articles defines the charge {name}", code="charge_disagrees")


def _charged_in(family: Sequence[Article], names: Collection[str]) -> Sequence[Article]:
    if charged := [a for a in family if any(charge.name in names for charge in a.charges)]:
        return charged
    if len(family) == 1 or family[0].role != "offence":
        return family[:1]
    choices = " or ".join(article.id for article in family)
    raise InputError(f"no charge tells whether it cites {choices}", code="ambiguous_article")
