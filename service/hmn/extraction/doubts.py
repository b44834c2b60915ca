"""Settles by the allegation what a count's facts leave open, and marks what stays in doubt."""

from dataclasses import dataclass, replace

from hmn.case.case import Defendant, FactValue
from hmn.criminal_law.assessment import CountAssessment, Trial, assess_count, screen_count
from hmn.criminal_law.ladder import grade_names
from hmn.criminal_law.placement import Placement
from hmn.criminal_law.rulebook import GRADE, OVER_THRESHOLD, facts_in, rulebook
from hmn.criminal_law.statute import Bracket
from hmn.extraction.counts import ReadCount
from hmn.extraction.stated_grade import Pointed, Signs, pointed_to


@dataclass
class Doubts:
    """Serves one count, whose facts and `unsure` it changes."""

    own: ReadCount
    defendant: Defendant
    trial: Trial
    # Whether a unit is tried for the same offence.
    with_unit: bool

    def settle_offence(self) -> None:
        """Whether it is this offence at all. It sets the count's `assessed`."""
        own, facts = self.own, self.own.count.facts
        assessed = self._screen()
        if own.is_alleged and assessed.conversions and not assessed.circumstances.get("minor"):
            # The prosecution knew these facts, and did not draw that conclusion.
            for name in facts_in(assessed.conversions[0].when.names):
                if facts.get(name):
                    facts[name] = None
            assessed = self._screen()
        is_prosecuted = own.is_alleged or own.story.document.kind in ("judgment", "indictment")
        standing = assessed.floor and assessed.floor.standing
        if standing == "under" and (is_prosecuted or not own.facts.is_plain):
            facts[OVER_THRESHOLD] = None
        elif is_prosecuted and standing in ("near", "unknown"):
            facts[OVER_THRESHOLD] = True
        # Until the circumstances are read, the brackets matter only to what a record gives.
        if self.defendant.record:
            assessed = self._assess()
        elif OVER_THRESHOLD in facts:
            assessed = self._screen()
        own.assessed = assessed

    def settle_bracket(self) -> None:
        """Which bracket it is in, once its circumstances are read."""
        own = self.own
        if self.defendant.is_unit or not own.count.applies:
            return
        if (assessed := self._assess()).withdrawn or not assessed.placement:
            return
        is_only = sum(count.applies for count in self.defendant.counts) == 1
        signs = pointed_to(own, assessed, is_only=is_only)
        if not (signs.grade and signs.grade.brackets == assessed.placement.brackets):
            ladder, assessed = assessed.placement.ladder, self._widen_doubtful_figures(assessed)
            # Other figures may make another day's law the lighter one.
            if assessed.placement and assessed.placement.ladder != ladder:
                signs = pointed_to(own, assessed, is_only=is_only)
        if assessed.placement:
            self._follow(signs, assessed.placement)

    def _follow(self, signs: Signs, placement: Placement) -> None:
        """A sign narrows the open brackets. One that points to none of them raises a question."""
        left, settling = placement.brackets, None
        for sign in filter(None, signs):
            narrowed = [bracket for bracket in left if bracket in sign.brackets]
            # 情节严重 is true as well of a graver bracket that has no name.
            is_implied = (
                sign is signs.grade
                and not left[0].grades
                and sign.brackets[0].severity < left[0].severity
            )
            if not narrowed and sign is not signs.citation and not is_implied:
                nearest = min(sign.brackets, key=lambda own: _distance(placement.ladder, own, left))
                self._set_grade(placement, nearest, sign, is_sure=False)
                return
            if len(narrowed) == 1 < len(left):
                settling = sign
            left = narrowed or left
        if settling:
            # Whether a circumstance lifts a case to the next bracket is the court's to say.
            is_sure = not (settling.is_disputed or left[0] in placement.discretionary)
            self._set_grade(placement, left[0], settling, is_sure=is_sure)

    def doubt_misprints(self, misread: bytearray) -> None:
        """A number is in doubt if `misread` marks one of the characters that it was read from."""
        for name in self.own.count.facts:
            read = self.own.count.read_from.get(f"facts/{name}")
            words = read.passages if read and rulebook().facts[name].type == "number" else []
            if any(any(misread[own.start : own.end]) for own in words):
                self.own.unsure.add(f"facts/{name}")

    def _widen_doubtful_figures(self, assessed: CountAssessment) -> CountAssessment:
        """A figure becomes the span of its readings, where they differ in their bracket."""
        facts = self.own.count.facts
        for name, found in self.own.facts.found.items():
            if found.doubt and facts.get(name) is not None:
                other = self._assess(**{name: found.doubt})
                if other.brackets != assessed.brackets and other.article == assessed.article:
                    facts[name], assessed = found.doubt, other
        return assessed

    def _set_grade(
        self, placement: Placement, bracket: Bracket, sign: Pointed, *, is_sure: bool
    ) -> None:
        ladder = placement.ladder
        self.own.count.facts[GRADE] = grade_names(ladder)[ladder.index(bracket)]
        self.own.rests_on(f"facts/{GRADE}", sign.spans)
        if not is_sure:
            self.own.unsure.add(f"facts/{GRADE}")

    def _screen(self) -> CountAssessment:
        return screen_count(self.defendant, self.own.count, self.trial, with_unit=self.with_unit)

    def _assess(self, **facts: FactValue) -> CountAssessment:
        count = (
            replace(self.own.count, facts=self.own.count.facts | facts) if facts else self.own.count
        )
        return assess_count(self.defendant, count, self.trial, with_unit=self.with_unit)


def _distance(ladder: list[Bracket], bracket: Bracket, others: list[Bracket]) -> int:
    return min(abs(ladder.index(bracket) - ladder.index(other)) for other in others)
