"""A deck's rulebook: its game's, its designer's, or the game's with the designer's as a chapter."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from pipeline.build.game import GamePrinting, Item, Rulebook
from pipeline.build.options import Options
from pipeline.build.project_faces import ProjectFaces, printed_as
from pipeline.deck.model import LoadedDeck
from pipeline.diagnostics import InputError, Place, Report
from pipeline.draw.art.icons import BUILT_IN
from pipeline.draw.images.files import Pictures
from pipeline.draw.layout.load import load_layout
from pipeline.draw.layout.model import Layout
from pipeline.draw.marks import Face
from pipeline.draw.text.markup import escape
from pipeline.read.files import DeckFolder
from pipeline.rulebook.flow import Flow
from pipeline.rulebook.illustrate import Illustrator
from pipeline.rulebook.inline import address_of
from pipeline.rulebook.markdown import MarkdownWriter, images_in
from pipeline.rulebook.own import BLOCK, read_rulebook
from pipeline.rulebook.proof import proofread
from pipeline.rulebook.template import write_template

_PAGE_BREAK, _RULES = f"{BLOCK}page-break", f"{BLOCK}rules"


def report_faults(deck: LoadedDeck, game: GamePrinting, report: Report) -> None:
    """Report every fault of the designer's rulebook. It draws no card, so the deck and its layouts may be faulty."""
    folder, layouts = DeckFolder(deck.folder, deck.allow_outside), []
    for name in dict.fromkeys(filter(None, (part.layout or its.layout(part) for part, its in printed_as(deck, game)))):
        with suppress(InputError):
            layouts.append(load_layout(name, folder, Place(), Report()))
    with suppress(InputError):
        book = read_rulebook(deck, [_PAGE_BREAK, *(BLOCK + name for name in game.rulebook_blocks(deck))], report)
        Illustrator(book, pictures := Pictures(folder), False, report).open_pictures()
        if layouts:
            proofread(book, _joined(layouts), pictures, report)


class RulebookPrinter:
    """Makes the pages, once `report_faults` has found no error."""

    def __init__(self, faces: ProjectFaces, options: Options, report: Report) -> None:
        self._faces, self._options, self._report = faces, options, report
        self._deck, self._game, items = faces.deck, faces.first.game, faces.items()
        self._items = {card.id: Item(card, card.count, card.id) for card in faces.deck.all_cards}
        self._played = {item.card.id: item for item in reversed(items)} | {item.key: item for item in items}

    def pages(self) -> list[Face]:
        """Empty if the deck has no rulebook."""
        deck = self._deck
        ours = self._game.rulebook(deck) if self._game.takes_a_chapter or not deck.settings.rulebook else None
        if deck.settings.rulebook:
            flow, write_own = self._own(is_chapter=ours is not None)
        elif ours:
            flow, write_own = Flow(self._options.paper, self._faces.first.layout, deck.title), lambda: None
        else:
            return []
        self._write(flow, ours, write_own) if ours else write_own()
        is_told = any(
            each.code == "missing-glyph" and each.place.file == deck.settings.rulebook for each in self._report
        )
        return [page if is_told else self._faces.first.checked(page) for page in flow.pages()]

    def _own(self, is_chapter: bool) -> tuple[Flow, Callable[[], None]]:
        """A flow that has the designer's icons, and a function that writes their rulebook into it."""
        deck, offered = self._deck, self._game.rulebook_blocks(self._deck)
        book = read_rulebook(deck, (), Report())
        pictures = Pictures(DeckFolder(deck.folder, deck.allow_outside))
        illustrator = Illustrator(book, pictures, self._options.ink_saver, self._report)
        layout = _joined(each.layout for each in self._faces)
        layout.icons |= illustrator.open_pictures()
        footer = " · ".join(filter(None, (deck.title, deck.settings.author, deck.settings.edition)))
        flow = Flow(self._options.paper, layout, deck.title if is_chapter else footer, pictures)
        blocks: dict[str, Callable[[], None]] = {_PAGE_BREAK: flow.page_break}
        blocks |= {BLOCK + name: partial(self._write_block, flow, make) for name, make in offered.items()}

        def write() -> None:
            headings = [block for block in book.tree.children if block.type == "heading"]
            levels = [int(each.tag[1]) for each in headings]
            is_headed = any(block in headings[:1] for block in book.tree.children[:2])  # a logo may stand first
            if is_chapter and not is_headed:
                flow.heading(2, "From the designer")
            elif not is_chapter and not (is_headed and levels[0] == 1):
                flow.heading(1, escape(deck.title))
            demotion = max(0, 3 - is_headed - min(levels, default=0)) if is_chapter else 0
            MarkdownWriter(
                flow, blocks, lambda image: illustrator.illustration(image, flow.room, self._side), demotion
            ).write(book.tree)
            if _RULES in blocks and _RULES not in map(address_of, images_in(book.tree)):
                flow.heading(2, "The rules in full")
                blocks[_RULES]()

        return flow, write

    def _side(self, card_id: str, is_back: bool) -> Face:
        item = self._played.get(card_id) or self._items[card_id]
        faces = self._faces.of(item.card)
        return faces.back(item) if is_back else faces.front(item)

    def _write_block(self, flow: Flow, make: Callable[[], Rulebook]) -> None:
        self._write(flow, make())

    def _write(self, flow: Flow, rulebook: Rulebook, chapter: Callable[[], None] = lambda: None) -> None:
        deck, faces = self._deck, self._faces
        about = {"title": deck.title, "author": deck.settings.author, "edition": deck.settings.edition}
        write_template(
            rulebook.template,
            {"deck": about, **rulebook.names},
            flow,
            lambda key: self._side(key, False) if key in self._played else None,
            lambda: [face for each in faces.extras() for face in [faces.first.extra(each)] * each.copies],
            chapter,
        )


def _joined(layouts: Iterable[Layout]) -> Layout:
    """The first layout's fonts, with the icons of all. An icon of a layout's own goes before a built-in one."""
    first, *others = layouts
    icons = dict(first.icons)
    for layout in others:
        icons |= {name: icon for name, icon in layout.icons.items() if icons.get(name) == BUILT_IN.get(name)}
    return replace(first, icons=icons)
