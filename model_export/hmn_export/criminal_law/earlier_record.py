"""Earlier convictions and penalties, which name an offence that this case is not about.

The patterns read clean text: half-width punctuation, and every digit a 0.
"""

import re

from hmn.text.asides import Aside

_CLAUSE = "[^,。;]"
_SENTENCED = "(?=[^。;]{0,60}(?:判处|判刑|获刑|判过|服刑|入狱|刑满|坐过?牢))"
_PUNISHED = "(?=,?(?:于[0年月日]+)?被[^,。;]{0,25}(?:行政拘留|劳动教养|戒毒|判处|判刑|判过))"
_BECAUSE = "(?:因犯|曾犯|因(?!为|涉嫌|本案))"
_CHARGES = (
    f"(?:(?!犯罪|被告){_CLAUSE}){{2,22}}(?<!犯)罪(?:[、和及](?:(?!被|于0){_CLAUSE}){{2,18}}罪)*"
)

EARLIER_RECORD = (
    # An earlier drug conviction has its own token, because it calls for article 356.
    Aside(
        pattern=re.compile(f"{_BECAUSE}(?={_CLAUSE}{{0,20}}毒品罪){_CHARGES}{_SENTENCED}"),
        token="再犯",
    ),
    Aside(pattern=re.compile(f"{_BECAUSE}{_CHARGES}{_SENTENCED}"), token="前科"),
    Aside(pattern=re.compile(f"因(?!涉嫌|本案)为?[^,。;0]{{2,6}}?{_PUNISHED}"), token="前科"),
    Aside(pattern=re.compile("有[^,。;0]{2,12}前科|前科[:为系][^,。;0]{2,20}罪"), token="前科"),
)
