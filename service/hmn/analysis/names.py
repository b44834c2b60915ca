"""Where a name ends. Chinese puts no space after it, and courts mask names in many ways."""

import re
from collections.abc import Iterator

_SURNAMES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗高郑梁谢宋唐许邓韩冯曹彭曾肖田董潘袁蔡蒋余于杜叶程魏苏吕丁任卢姚沈钟姜"
    "崔谭陆范汪廖石金韦贾夏付方邹熊白孟秦邱侯江尹薛闫雷龙黎史陶贺毛段郝顾龚邵万覃武钱戴严莫孔常汤赖康易向温施牛文"
    "洪乔安庞樊兰殷颜鲁倪翟申俞章伍葛詹欧耿关芦焦毕祝聂邢齐柳岳尚梅涂左庄辛管游谷甘舒包宁柯阮纪成苗童单盛季霍裴凌"
    "曲靳冉蒙华解翁符滕蓝路喻鲍尤柴牟饶蒲项房古岑卓吉姬连祁屈司卫车简艾时隋宫穆费卜褚党娄景缪窦戚芮卞晏席瞿米丛宗"
    "桂佟应臧闵苟邬边栾师仇刁沙荣巫寇桑郎甄仲虞敖巩明佘池查麻苑迟邝官封谈匡鞠惠荆乐冀郁胥南班储原栗燕楚鄢劳谌奚皮"
    "粟冼蔺楼盘满闻位厉伊仝区郜海阚花权强帅屠豆朴盖练廉禹井祖漆巴丰支卿国狄平计索宣晋相初门云容敬来扈晁都普阙浦戈"
    "伏鹿薄邸雍辜羊阿乌母裘亓修邰赫杭况那宿鲜印逯隆茹诸战慕危玉银亢嵇公哈湛宾戎勾茅利於呼居揭干但尉冶斯元束檀衣信"
    "展阴昝智幸奉植衡富尧闭由习傅阎萧冷丘农占代全阳员庹钮郗滑贡巢银禤钭化门寸刀岩俸字自和柏鄂苍韶蒯扶"
)
_DOUBLE = "欧阳|司马|上官|诸葛|皇甫|司徒|令狐|夏侯|尉迟|慕容|东方|长孙|宇文|端木|申屠|公孙"
SURNAME = f"(?:{_DOUBLE}|[{_SURNAMES}])"
_HAN = "[\u3400-\u9fff\U00020000-\U0002ffff]"
# The 2 of 王某2 is part of the name, and that of 王某2万元 is not.
NAME_DIGIT = r"\d{1,2}(?![\d.年月日时点万千百元克次人名岁余多])|\d(?=(?:19|20)\d\d年)"
_ORDINAL = f"(?:[甲乙丙丁戊己庚辛壬癸]|{NAME_DIGIT})"
_MASK = f"(?:[某×*XxＸ]{{1,3}}{_ORDINAL}?|[A-Z]{{1,2}}(?![A-Za-z]))"
MASKED = re.compile(f"(?:{SURNAME}{_HAN}??|{_HAN}){_MASK}|{SURNAME}[甲乙丙丁]|张三|李四|王五|赵六")
# Textbooks and mock cases call people 甲 and 乙.
LETTER = re.compile("(?<![某×*苯指])[甲乙丙](?![某×*基醇方苯胺肝级])")
_FOREIGN = re.compile(f"{_HAN}{{1,8}}(?:[·•・.]{_HAN}{{1,8}}){{1,3}}|[A-Z][A-Za-z.·-]{{3,40}}")
_PLAIN = re.compile(f"{SURNAME}{_HAN}{{1,3}}")
_ANY = re.compile(f"{_HAN}{{2,6}}")
UNIT = re.compile(
    "[\u4e00-\u9fffA-Za-z\\d×*()]{1,40}?"
    "(?:公司|厂|合作社|中心|医院|卫生院|学校|银行|委员会|村委会|事务所|研究所|商行|集团(?![有股公])|协会|局|站)"
    "(?:[\u4e00-\u9fff]{0,8}?(?:分公司|支行|分行|有限公司|责任公司))?"
)
# What follows a name far more often than it ends one.
_NEXT_WORD = re.compile(
    "[在于与和及因向以将从到持对用把被伙等驾酒醉系为未经又窃的是就也已并即便遂则却还均共趁受给让犯无"
    "称说曾自不所按由同至往去见提盗骗抢偷贩卖买携租借负故非采通违使担作接找带打开多先]"
    "|明知|利用|虚构|主动|如实|家[中属里]|得知|发现|进入|来到|再次|分别|二人|两人|三人|退[还赔缴]|赔偿|归案"
    "|供述|辩称|当庭|逃[离跑]|电话|承[包租认]|组织|雇[佣请用]|纠集|指使|安排|预谋|商[量议]|容留|销售|生产"
    "|私自|擅自|冒[充用]|谎称|伪造|殴打|乘[坐机]|骑|窜|潜入|撬|行[至窃]|事[先后前]|收[购受取到]|帮[助忙]|联系"
    "|协助|参[与加]|实施|出[售资具生]|任职|饮酒|独自|单独|随[即后身]|正在|相[约识遇]|认[罪为识]|成立|海洛因"
    "|主要|早已|中间|介绍|提供|共同|非法|长期|连续|陆续|强[行迫制]|应[邀约]|刑满|投案|开设|经营|吸食|望风"
)
_NO_NAME = re.compile(
    "供述|辩[称解护]|当庭|如实|及其|归案|到案|家属|亲属|的|均|对|在|已|系|和解|明知|应当|文化|成立|常住|都|曾[因经于在]"
    "|于[\\d当同次案]|向[被本公他其]|自[愿首动行称己]|来到|利用|任[职意]|时[任年]|相[互约关]|单[独位]|方[面可]|公[司诉安开]"
    "|何[时种]|连续|强[行制迫]|解[除释]|管[理辖]|关[于系押]|容留|平分|支付|分[得赃]|谈(?!某)|应[负承予依对]|全[部程]|代[为表理]|出生|身份|户籍|基本|信息"
)


def ends_of(name: str, text: str) -> Iterator[int]:
    """Where each use of a name ends. A pattern would leave the name in `re`'s cache."""
    place = text.find(name)
    while place >= 0:
        yield place + len(name)
        place = text.find(name, place + len(name))


def name_at(text: str, start: int) -> str | None:
    """The person's name that begins at `start`, going by how the rest of the text uses it."""
    if LETTER.match(text, start):
        return text[start]
    if (masked := MASKED.match(text, start)) and not _NO_NAME.match(text, start, start + 2):
        return _with_given_name(text, masked)
    if masked and text[start + 1] in "某×*":
        return masked[0]
    if _NO_NAME.match(text, start):
        return None
    found = _FOREIGN.match(text, start)
    if found and found[0].isascii():
        return found[0]
    if found and (dot := re.search("[·•・]", found[0])):
        return _longest_in_use(text, start, dot.end() + 2, len(found[0]))
    if found := _PLAIN.match(text, start):
        shortest = 3 if re.match(_DOUBLE, found[0]) else 2
        return _longest_in_use(text, start, shortest, len(found[0]))
    # Without a known surname, only repeated use shows that it is a name.
    found = _ANY.match(text, start)
    if found and not _NEXT_WORD.match(text, start) and text.count("人" + found[0][:2]) > 1:
        return _longest_in_use(text, start, 2, len(found[0]))
    return None


def _with_given_name(text: str, masked: re.Match[str]) -> str:
    """王某明 keeps its last character, if the text goes on using it."""
    name, end = masked[0], masked.end()
    if len(name) != 2 or not re.match(_HAN, text[end : end + 1]) or _NEXT_WORD.match(text, end):
        return name
    longer = name + text[end]
    stands_alone = text[end + 1 : end + 2] in ("、", ",", "(")
    followers = {text[at : at + 1] for at in ends_of(longer, text)}
    return longer if stands_alone or len(followers) > 1 else name


def _longest_in_use(text: str, start: int, shortest: int, longest: int) -> str:
    name = text[start : start + shortest]
    uses = text.count(name)
    while len(name) < longest:
        end = start + len(name)
        longer = name + text[end]
        own = text.count(longer)
        followers = {text[at : at + 1] for at in ends_of(longer, text)}
        if own > 1 and len(followers) > 1 and own * 4 > uses * 3:
            name = longer
        elif _NEXT_WORD.match(text, end) or (uses > own and own * 2 <= uses and own == 1):
            break
        elif len(name) == shortest or text[end + 1 : end + 2] in ("、", "("):
            name = longer
        else:
            break
    return name
