"""Reading the partnerships table: which cards are in which groups."""

import re
from collections.abc import Container, Sequence

from pipeline.deck.identity import loose
from pipeline.deck.model import DeckCard, Group, SideRow, SideTable
from pipeline.diagnostics import Report, and_list, did_you_mean, quote
from pipeline.read import limits

_BETWEEN = re.compile(r"( ?[,&+/] ?(?:(?:and|&) )?| (?:and|und|et|y|e|en) )")
_MOST_HINTS = 50  # each costs a search of all the names


def read_groups(table: SideTable, cards: Sequence[DeckCard], report: Report) -> tuple[Group, ...]:
    """`cards` includes those with a count of 0: naming one is no fault, and it just drops out of its groups."""
    by_id = {card.id: [card] for card in cards}
    by_name: dict[str, list[DeckCard]] = {}
    by_loose: dict[str, list[DeckCard]] = {}
    for card in cards:
        by_name.setdefault(card.name, []).append(card)
        for spelling in {loose(card.name), loose(card.id)}:
            by_loose.setdefault(spelling, []).append(card)
    for index in (by_name, by_loose):
        index.update({key: [card for card in found if card.count] or found[:1] for key, found in index.items()})
    groups, unknown = [], 0
    for row in _merged([_split(row, by_loose) for row in table.rows]):
        name, named = row.values["group"], row.values["members"]
        at = table.origin.place(row.row, "members", name)
        if len(named) > limits.GROUP_SIZE:
            limits.too_large(report, at, "The group", limits.GROUP_SIZE, "members")
            continue
        members: dict[str, DeckCard] = {}
        errors = report.counts["error"]
        for member in named:
            found = by_id.get(member) or by_name.get(member) or by_loose.get(loose(member), [])
            if not found:
                hint = "write a card's name or id"
                if (unknown := unknown + 1) <= _MOST_HINTS:
                    hint = did_you_mean(member, [*by_name, *by_id], hint)
                report.error("unknown-member", f"{quote(member)} is no card of this deck.", hint, at)
            elif len(found) > 1:
                ids = [card.id for card in found[: limits.GROUP_SIZE]]
                hint = f"write its id: {and_list(ids, last='or')}"
                report.error("ambiguous-member", f"{len(found)} cards are called {quote(member)}.", hint, at, ids)
            elif found[0].id in members:
                report.warning("repeated-member", f"{quote(member)} is listed twice.", "remove one", at, [found[0].id])
            else:
                members[found[0].id] = found[0]
        if len(members) < 2 and report.counts["error"] == errors:
            message = f"The group {quote(name)} has only one member, so it makes no partners."
            report.error("group-of-one", message, "add a member after a ; or remove the row", at, members)
        present = tuple(card.id for card in members.values() if card.count)
        if len(present) > 1:
            keys = {"group": "name", "kind": "kind"}
            others = tuple((keys[key], at, text) for key, at, text in row.translations if key in keys)
            groups.append(Group(name, row.values.get("kind", ""), present, row.row, others))
    return tuple(groups)


def names_cards(table: SideTable, cards: Sequence[DeckCard]) -> bool:
    """Whether most of a table's members are cards. One that only has the headers of partnerships fails this."""
    known = {loose(word) for card in cards for word in (card.name, card.id)}
    members = [member for row in table.rows for member in _split(row, known).values["members"]]
    return 2 * sum(loose(member) in known and not member.isdigit() for member in members) > len(members)


def _split(row: SideRow, known: Container[str]) -> SideRow:
    """Members as a sentence lists them: A, B & C. The longest name that fits wins, so "Salt & Pepper" stays whole."""
    members: list[str] = []
    for member in row.values["members"]:
        parts = _BETWEEN.split(member)[: 2 * limits.GROUP_SIZE + 1]  # names, with what is between them at odd places
        found, start = [], 0
        while start < len(parts):
            ends = range(min(start + 9, len(parts)), start, -2)
            end = next((end for end in ends if loose("".join(parts[start:end])) in known), start + 1)
            found.append("".join(parts[start:end]).strip())
            start = end + 1
        is_list = loose(member) not in known and any(loose(each) in known for each in found)
        members += filter(None, found) if is_list else [member]
    return row._replace(values={**row.values, "members": members})


def _merged(rows: Sequence[SideRow]) -> Sequence[SideRow]:
    """A table may give each member a row of its own."""
    if any(len(row.values["members"]) > 1 for row in rows):
        return rows
    merged: dict[str, SideRow] = {}
    for row in rows:
        first = merged.setdefault(row.values["group"], row._replace(values={**row.values, "members": []}))
        first.values["members"].extend(row.values["members"])
    return list(merged.values())
