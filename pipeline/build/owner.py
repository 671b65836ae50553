"""Whose an output folder is. Many decks are called cards.csv, so a name does not tell."""

import os
import re
from contextlib import suppress
from itertools import count
from pathlib import Path

from pipeline.build.manifest import MANIFEST, PARTIAL, PARTIAL_MANIFEST, Manifest, read_manifest
from pipeline.bundled import CARD_DATA
from pipeline.deck.model import LoadedDeck
from pipeline.diagnostics import Place, Report
from pipeline.write.authors import author_of, remember_author
from pipeline.write.paths import real, toml_strings

# The files that show whose a default folder is. The first that exists decides.
_SIGNS = (MANIFEST, f"{PARTIAL}/{PARTIAL_MANIFEST}", PARTIAL_MANIFEST, "balance.json", "cards.xlsx", "cards.csv")
_BUNDLED = "bundled:"


def default_folder(deck: LoadedDeck, report: Report) -> Path:
    """output/NAME; or, if that is another deck's, NAME-2 and so on. A deck keeps the one that it has."""
    usual = Path("output", deck.name)
    numbered: list[Path] = []
    with suppress(OSError):
        pattern = re.escape(deck.name) + r"-\d+"
        numbered = sorted(path for path in usual.parent.iterdir() if re.fullmatch(pattern, path.name))
    signs = {folder: sign for folder in (usual, *numbered) if (sign := _sign(folder))}
    known = [folder for folder, sign in signs.items() if _home(deck) and author_of(sign) == _home(deck)]
    # Where nothing tells, a file counts as the deck's own. That must not draw it into the folder of a deck NAME-2.
    likely = (
        folder for folder, sign in signs.items() if (folder == usual or read_manifest(sign)) and is_own(sign, deck)
    )
    unused = (folder for number in count(2) if not os.path.lexists(folder := Path(f"{usual}-{number}")))
    folder = next(iter(known), None) or next(likely, None) or (next(unused) if usual in signs else usual)
    if folder != usual and usual in signs:
        message = f"It holds another deck's files, so this deck has a folder of its own: {folder}."
        report.note("own-folder", message, "to choose the folder yourself, give --out", Place(str(usual)))
    return folder


def mark_own(path: Path, deck: LoadedDeck) -> None:
    """Remember that this file was just written for the deck."""
    remember_author(path, _home(deck))


def is_own(path: Path, deck: LoadedDeck) -> bool:
    """False if the manifest or other output at `path` was written for another deck, as far as one can tell."""
    author, home = author_of(path), _home(deck)
    if author and home:
        if author == home:
            return True
        if author.startswith(_BUNDLED) or os.path.exists(author):  # so the deck did not move here from there
            return False
    manifest = read_manifest(path)
    return manifest is None or (_is_alike(manifest, deck) and not _is_of_a_sibling(manifest, deck))


def source_name(deck: LoadedDeck) -> str:
    return deck.sources[0].name if deck.sources else ""


def _sign(folder: Path) -> Path | None:
    return next((folder / name for name in _SIGNS if os.path.isfile(folder / name)), None)


def _home(deck: LoadedDeck) -> str:
    """Where the deck is. One from a DataFrame is nowhere, and a bundled one is the same in every installation."""
    if deck.folder.parent == real(CARD_DATA):
        return f"{_BUNDLED}{deck.folder.name}/{source_name(deck)}"
    return str(deck.folder / source_name(deck)) if deck.sources or deck.finds_its_table else ""


def _is_alike(manifest: Manifest, deck: LoadedDeck) -> bool:
    """The same title, if somebody chose it; or half of the cards. Names are compared, since ids may be 1, 2, 3."""
    if manifest.title == deck.settings.title != "Cards":
        return True
    old, new = {card["name"] for card in manifest.cards.values()}, {card.name for card in deck.all_cards}
    return 2 * len(old & new) >= min(len(old), len(new))


def _is_of_a_sibling(manifest: Manifest, deck: LoadedDeck) -> bool:
    """Whether another settings file in the deck's folder made this build. The two may print the very same cards."""
    if not deck.sources or manifest.source == source_name(deck):
        return False
    if manifest.source:
        return os.path.isfile(deck.folder / manifest.source)
    siblings = (path for path in deck.folder.glob("*.toml") if path.name != source_name(deck))
    return manifest.title != deck.title and any(("title", manifest.title) in toml_strings(path) for path in siblings)
