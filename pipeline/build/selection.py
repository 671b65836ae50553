"""Which cards a partial build prints."""

import json
import os
from collections.abc import Sequence
from pathlib import Path

from pipeline.build.game import Extra, Item
from pipeline.build.manifest import MANIFEST, ManifestCard
from pipeline.build.options import Options
from pipeline.build.variants import COPY
from pipeline.deck.model import LoadedDeck
from pipeline.diagnostics import Place, Report, and_list, did_you_mean, listed_names, plural, quote
from pipeline.expression import as_original
from pipeline.press.piece import Piece
from pipeline.read.files import read_bytes
from pipeline.read.schema import refuse_newer
from rules_engine import OpenDict

_BACK_ONLY = "Only the back changed"


def named(items: Sequence[Item | Extra], names: Sequence[str], report: Report) -> list[Item | Extra]:
    """The items that `--only` names, by id or name. A set's owner stands for its whole set.

    The extras all come too, unless some of them are named.
    """
    labels: dict[str, list[int]] = {}
    owners = {item.card.id: item.card.name for item in items if isinstance(item, Item)}
    for index, item in enumerate(items):
        words = [item.key, item.title] if isinstance(item, Extra) else [item.key, item.card.id, item.card.name]
        if isinstance(item, Item) and item.set_id:
            words += [item.set_id, owners.get(item.set_id, item.set_id)]
        for word in {*words, *map(as_original, words)}:
            labels.setdefault(word.casefold(), []).append(index)
    chosen: set[int] = set()
    for name in listed_names(names, lambda text: text.casefold() in labels):
        if name.casefold() not in labels:
            hint = did_you_mean(name, [*owners, *owners.values()], "give a card's id or name")
            report.error("unknown-card", f"--only names {quote(name)}, which is no card of this deck.", hint)
        chosen.update(labels.get(name.casefold(), ()))
    report.stop_on_errors()
    extras = {index for index, item in enumerate(items) if isinstance(item, Extra)}
    if chosen.isdisjoint(extras):
        chosen |= extras
    return [items[index] for index in sorted(chosen)]


def narrowed_items(
    items: Sequence[Item | Extra], deck: LoadedDeck, options: Options, report: Report
) -> list[Item | Extra]:
    """The items that `--component` and `--where` leave. Extras are of the first component, and stay with it."""
    from pipeline.deck.query import narrowed

    cards = narrowed(deck, options.component, options.where, report)
    ids, has_extras = {card.id for card in cards}, cards[0].component == deck.component
    has_extras = has_extras and any(item.card.id in ids for item in items if isinstance(item, Item))
    if kept := [item for item in items if (item.card.id in ids if isinstance(item, Item) else has_extras)]:
        return kept
    raise report.fatal("no-match", "Together, these flags leave no card to print.", "leave one of them out")


def entry(piece: Piece) -> ManifestCard:
    """A piece as the manifest lists it."""
    return {"name": piece.title, "copies": piece.copies, "front": piece.front.digest, "back": piece.back.digest}


def changed_since(pieces: Sequence[Piece], manifest: Path, report: Report, is_whole: bool) -> list[Piece]:
    """The pieces to print for `--since`: new and changed cards, and the added copies of one whose count rose."""
    before = _read_manifest(manifest / MANIFEST if os.path.isdir(manifest) else manifest, report)
    found: dict[str, list[Piece]] = {"New": [], "Changed": [], _BACK_ONLY: [], "More copies": []}
    for piece in pieces:
        old, new = before.get(piece.key), entry(piece)
        if old is None:
            found["New"].append(piece)
        elif old.get("front") != new["front"]:
            found["Changed"].append(piece)
        elif old.get("back") != new["back"]:
            found[_BACK_ONLY].append(piece)
        elif isinstance(old.get("copies"), int) and piece.copies > old["copies"]:
            found["More copies"].append(piece._replace(copies=piece.copies - old["copies"]))
    for what, some in found.items():
        if some:
            message = f"{what}: {and_list([_titled(piece.title, piece.key) for piece in some], 200)}."
            hint = "if you play in opaque sleeves, these need no reprint" if what == _BACK_ONLY else None
            report.note("changed-cards", message, hint, cards=[piece.key for piece in some])
    now = {piece.key: piece.copies for piece in pieces}
    fewer = [
        key for key, old in before.items() if isinstance(old.get("copies"), int) and now.get(key, 0) < old["copies"]
    ]
    if fewer and is_whole:
        lost = {key: before[key]["copies"] - now.get(key, 0) for key in fewer}
        names = [
            f"{_titled(before[key].get('name', key), key)} ({plural(lost[key], 'copy', 'copies')})" for key in lost
        ]
        report.note("removed-cards", f"Take out of the printed deck: {and_list(names, 200)}.", None)
    chosen = {piece.key: piece for some in found.values() for piece in some}
    return [chosen[piece.key] for piece in pieces if piece.key in chosen]


def _titled(title: object, key: str) -> str:
    return f"{title}{COPY}{key.rpartition(COPY)[2]}" if COPY in key else str(title)


def _read_manifest(path: Path, report: Report) -> dict[str, OpenDict]:
    data = read_bytes(path, str(path), report)
    try:
        manifest = json.loads(data)
        refuse_newer(manifest["format"], Place(str(path)), report)
        return {key: dict(value) for key, value in manifest["cards"].items()}
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        hint = f"give the {MANIFEST} of the build that you printed"
        raise report.fatal("bad-manifest", "This is not a manifest of a build.", hint, Place(str(path))) from None
