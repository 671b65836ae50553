"""The files that a deck reads, whichever of them a command happens to open."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import product
from pathlib import Path, PureWindowsPath
from typing import TYPE_CHECKING
from urllib.parse import unquote

from pipeline.bundled import TEMPLATES
from pipeline.deck.load import changes_table
from pipeline.deck.model import LoadedDeck
from pipeline.deck.pictures import ART, PICTURE_SUFFIXES, edition_pictures, translated_pictures
from pipeline.deck.translations import translated_settings
from pipeline.diagnostics import InputError, Report
from pipeline.read import limits
from pipeline.read.files import DeckFolder
from pipeline.write import existing_bytes
from pipeline.write.paths import FileSet, meanings, named_by_settings, real, toml_strings

if TYPE_CHECKING:
    from pipeline.build.game import GamePrinting

_TEMPLATES = real(TEMPLATES)  # the bundled layouts and rulebooks
_NO_PICTURES = (".pdf", ".json", ".html", ".zip", ".csv", ".xlsx", ".pcio")


class DeckInputs:
    """Call it with a path, to learn whether the deck reads that file or would once it was written.

    `printing` gives the deck's game. It is called only if the cards must be drawn to learn their pictures' names.
    """

    def __init__(self, deck: LoadedDeck, printing: Callable[[], "GamePrinting"], *others: Path) -> None:
        self._deck, self._printing = deck, printing
        self._folder = DeckFolder(deck.folder, allow_outside=True)
        # A relative source was typed by the user, and a program may have changed its working folder since.
        sources = [path if path.is_absolute() else deck.folder / path.name for path in deck.sources]
        self._named = {*sources, *others}
        for settings in (path for path in sources if path.suffix.lower() == ".toml"):
            self._named |= named_by_settings(settings, deck.folder)
        self._files, self._root = FileSet(*self._named), FileSet(deck.folder)

    def __call__(self, path: Path) -> bool:
        if path in self._files or path.is_relative_to(_TEMPLATES):
            return True
        if path.parent in self._root and changes_table(self._deck, path.name):
            return True
        if path.suffix.lower() in PICTURE_SUFFIXES and path.parent in self._searched_for_pictures:
            return True
        return _may_be_a_picture(path) and path in self._pictures

    @cached_property
    def _searched_for_pictures(self) -> FileSet:
        deck, root = self._deck, self._deck.folder
        art = root / self._folder.listing(root).get(ART, ART)
        if any(
            each.finds_its_table and each.origin.file.endswith("/") for each in deck.components
        ):  # pictures as cards
            return FileSet(root, art)
        return FileSet() if all(any(card.image for card in each.cards) for each in deck.components) else FileSet(art)

    @cached_property
    def _pictures(self) -> FileSet:
        deck = self._deck
        paths = {*self._named, *deck.picture_files, *edition_pictures(deck)}
        names = {name for card in deck.all_cards for name in (card.image, card.back) if name}
        for name in names.union(*(translated_pictures(part.cards, part.origin) for part in deck.components)):
            endings = ("",) if name.lower().endswith(PICTURE_SUFFIXES) else ("", *PICTURE_SUFFIXES)
            paths.add(deck.folder / name.replace("\\", "/"))
            paths.update(deck.folder / ART / (PureWindowsPath(name).name + ending) for ending in endings)
        paths.update(path for name in self._worked_out_names() for path in meanings(name, self._folder))
        for rulebook in filter(None, (deck.settings.rulebook, *translated_settings(deck.settings, "rulebook"))):
            from pipeline.rulebook.own import rulebook_files

            shown = rulebook_files(replace(deck, settings=replace(deck.settings, rulebook=rulebook)))
            paths.update(path for name in shown for path in meanings(name, self._folder))
        drawings = {real(path) for path in paths if path.suffix.lower() == ".svg"}
        links = {str(path.parent / link) for path in drawings for link in _links(path)}
        return FileSet(*paths, *(path for link in links for path in meanings(link, self._folder)))

    def _worked_out_names(self) -> set[str]:
        """A layout's `src` may be an expression. Only drawing every face shows which names come of it."""
        layouts = (path for path in self._named if path.suffix.lower() == ".toml")
        sources = (text for path in layouts for key, text in toml_strings(path) if key == "src")
        if not any("{{" in re.sub(r"^\{\{ *card\.image *\}\}$", "", text) for text in sources):
            return set()
        from pipeline.build.options import Options
        from pipeline.build.project_faces import ProjectFaces
        from pipeline.deck.edition import edition, other_codes
        from pipeline.draw.images.files import Pictures

        own, game = self._deck, self._printing()
        pictures = Pictures(folder := _ListeningFolder(own.folder, own.allow_outside))
        for code, ink_saver in product((None, *other_codes(own)), (False, True)):
            with suppress(InputError):
                deck = edition(own, code, Report()) if code else own
                faces = ProjectFaces(deck, game, Options(ink_saver=ink_saver), Report(), pictures)
                pictures.folder = folder
                for each, items in faces.by_component([*faces.items(), *faces.extras()]):
                    for item in each.by_copy(items):
                        with suppress(InputError):  # the build reports it, if it prints that card
                            each.piece(item)
        return folder.asked


class _ListeningFolder(DeckFolder):
    """Notes each name that is asked for, and finds none, so that no picture need be opened."""

    def __init__(self, root: Path, allow_outside: bool) -> None:
        super().__init__(root, allow_outside)
        self.asked: set[str] = set()

    def find(self, name: str) -> None:
        self.asked.add(name)


def _may_be_a_picture(path: Path) -> bool:
    """Spares most commands the search for pictures. A link, or a hard link, can give one any name."""
    if path.suffix.lower() not in _NO_PICTURES or os.path.islink(path):
        return True
    return os.path.isfile(path) and path.stat().st_nlink > 1


def _links(drawing: Path) -> Iterator[str]:
    """The files that an SVG's `image` elements name."""
    from lxml import etree

    parser = etree.XMLParser(resolve_entities="internal", no_network=True)
    with suppress(etree.LxmlError):
        for image in etree.fromstring(existing_bytes(drawing, limits.SVG_BYTES), parser).iter("{*}image"):
            for key, link in image.items():
                if key.endswith("href") and not link.startswith("data:"):
                    yield from (link, unquote(link))
