"""The `odds` command's work: sort a pack's cards by the wants that they meet, and word the chance."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from pipeline.deck.model import LoadedDeck
from pipeline.deck.query import CardExpression, column_keys, narrowed
from pipeline.diagnostics import InputError, Place, Report, UsageError, and_list, plural, quote
from pipeline.study import odds as counting


@dataclass(frozen=True)
class Want:
    """At least `need` cards of which `source` is true. The pack has `copies` such; `alone` is its own chance."""

    need: int
    source: str
    copies: int
    alone: Fraction


@dataclass(frozen=True)
class Odds:
    chance: Fraction
    draw: int
    pack: int
    components: Sequence[str]  # whose cards are in the pack
    wants: Sequence[Want]

    @property
    def fraction(self) -> str:
        return f"{self.chance.numerator}/{self.chance.denominator}"

    def to_json(self) -> dict[str, object]:
        return {"format": 1, "chance": float(self.chance), "fraction": self.fraction}

    def to_text(self) -> str:
        of = f" ({and_list(self.components)})" if self.components else ""
        lines = [f"Draw {self.draw:,} of {plural(self.pack, 'card')}{of}, and want at least:"]
        for want in self.wants:
            alone = f"; {_percent(want.alone)} alone" if self.wants[1:] else ""
            lines.append(f"  {want.need} with {want.source}  ({want.copies:,} in the pack{alone})")
        text = f"The chance is {_percent(self.chance)}"
        if 0 < self.chance < 1 and len(self.fraction) < 40:
            text += f", or exactly {self.fraction}"
        if Fraction(1, 10**12) < self.chance < Fraction(1, 5):
            text += f": about 1 hand in {round(1 / self.chance):,}"
        return "\n".join([*lines, f"{text}."])


def _percent(chance: Fraction) -> str:
    """Only what is impossible is 0%, and only what is sure is 100%."""
    if chance in (0, 1):
        return f"{100 * chance}%"
    return "under 0.01%" if chance < 0.0001 else "over 99.99%" if chance > 0.9999 else f"{float(chance):.2%}"


def odds(
    deck: LoadedDeck,
    draw: int,
    wanted: Sequence[tuple[int, str]],
    components: Sequence[str],
    where: str | None,
    report: Report,
) -> Odds:
    if len(wanted) > counting.MOST_WANTS or draw > counting.MOST_DRAWN:
        raise UsageError(f"The limit is {counting.MOST_WANTS} of --want, and a --draw of {counting.MOST_DRAWN:,}.")
    cards, columns = narrowed(deck, components, where, report), column_keys(deck.all_cards)
    if draw > (pack := sum(card.count for card in cards)):
        message = f"--draw asks for {draw:,} cards, and the pack has {pack:,}."
        report.error("too-few-cards", message, f"draw at most {pack:,}")
    meets = []
    for _, source in wanted:
        try:
            expression = CardExpression(source, columns, Place(), report)
            meets.append([bool(expression.value(card)) for card in cards])
        except InputError:  # it is in the report, and the other wants can be checked
            continue
        if not any(meets[-1]):
            report.warning("no-match", f"--want {quote(source)} is true of no card.", "check its spelling and its case")
    report.stop_on_errors()
    classes: Counter[tuple[bool, ...]] = Counter()
    for card, *own in zip(cards, *meets, strict=True):
        classes[tuple(own)] += card.count
    try:
        chance, wants = counting.chance(classes, [need for need, _ in wanted], draw), []
        for index, (need, source) in enumerate(wanted):
            copies = sum(count for own, count in classes.items() if own[index])
            alone = counting.chance({(True,): copies, (False,): pack - copies}, [need], draw)
            wants.append(Want(need, source, copies, alone))
    except counting.TooManySteps:
        message = f"An exact count of these hands is past the limit of {counting.MOST_STEPS:,} steps."
        raise report.fatal("too-large", message, "give fewer wants or lower numbers, or draw fewer cards") from None
    return Odds(chance, draw, pack, list(dict.fromkeys(card.component for card in cards if card.component)), wants)
