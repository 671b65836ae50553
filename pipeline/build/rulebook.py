"""A deck's rulebook: its game's, its designer's, or the game's with the designer's as a chapter."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial

from pipeline.build.game import GamePrinting, Item, Rulebook, item_key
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
from pipeline.languages import CATALOGS
from pipeline.read.files import DeckFolder
from pipeline.rulebook.book import book_pages
from pipeline.rulebook.cut_outs import cut_out_pages
from pipeline.rulebook.flow import Flow
from pipeline.rulebook.illustrate import Illustrator
from pipeline.rulebook.inline import address_of
from pipeline.rulebook.leaflet import MOST_LAYERS, LeafletSheet, leaflet_pages, leaflet_panels
from pipeline.rulebook.markdown import MarkdownWriter, images_in
from pipeline.rulebook.own import BLOCK, read_rulebook
from pipeline.rulebook.pages import PageStyle
from pipeline.rulebook.proof import proofread
from pipeline.rulebook.quotes import set_quotes
from pipeline.rulebook.template import write_template

_WORDS = CATALOGS["rulebook"]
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
    """Makes the pages of a deck that has a rulebook, once `report_faults` has found no error."""

    def __init__(self, faces: ProjectFaces, options: Options, report: Report) -> None:
        self._faces, self._options, self._report = faces, options, report
        self._deck, game, items = faces.deck, faces.first.game, faces.items()
        self._items = {card.id: Item(card, card.count, card.id) for card in faces.deck.all_cards}
        self._played = {item.card.id: item for item in reversed(items)} | {item.key: item for item in items}
        self._style = PageStyle(options.paper, ink_saver=options.ink_saver, language=options.language)
        self._side = cache(self._draw_side)  # a book is laid out several times
        self._layout, self._pictures = (
            faces.first.layout,
            Pictures(DeckFolder(self._deck.folder, self._deck.allow_outside)),
        )
        self._ours = game.rulebook(self._deck) if game.takes_a_chapter or not self._deck.settings.rulebook else None
        self._own: Illustrator | None = None
        if self._deck.settings.rulebook:
            self._own = Illustrator(read_rulebook(self._deck, (), Report()), self._pictures, options.ink_saver, report)
            set_quotes(self._own.book.tree, options.language)
            self._layout = _joined(each.layout for each in faces)
            self._layout.icons |= self._own.open_pictures()
            self._offered = {BLOCK + name: cache(make) for name, make in game.rulebook_blocks(self._deck).items()}

    def book(self) -> list[Face]:
        """Cards to cut out come last, on sheets of their own."""
        say, extras = self._options.language.say, [self._faces.piece(each) for each in self._faces.extras()]
        words = say(_WORDS("cut_outs")), say(_WORDS("cut_outs_note"))

        def lay_out(style: PageStyle) -> Flow:
            flow = self._lay_out(style)
            if extras:
                flow.end_sheet(words[0])
            return flow

        pages = self._checked(book_pages(lay_out, self._style))
        if extras:
            offset = self._options.back_offset if self._options.flip == "long" else (0, 0)
            pages += cut_out_pages(extras, Flow(self._style, self._layout, "").new_sketch, words, offset)
        return pages

    def leaflet(self, sheets: Sequence[LeafletSheet]) -> list[Face]:
        """On one of these sheets, from `sheets_for`."""
        sheet, panels = leaflet_panels(self._lay_out, self._style, sheets)
        offset = self._options.back_offset if sheet.flip == self._options.flip == "long" else (0, 0)
        pages = leaflet_pages(sheet, self._checked(panels), self._faces.first.back(), self._options.language, offset)
        if len(pages) // 2 * sheet.columns * sheet.rows > MOST_LAYERS:
            message = f"The leaflet takes {len(pages) // 2} sheets, which may be too thick for the box."
            self._report.warning("long-leaflet", message, "shorten the rulebook, or print it --as rules")
        return pages

    def _checked(self, pages: list[Face]) -> list[Face]:
        """Missing characters are warned of, unless `report_faults` has done so by line."""
        file = self._deck.settings.rulebook
        is_told = any(each.code == "missing-glyph" and each.place.file == file for each in self._report)
        return [page if is_told else self._faces.first.checked(page) for page in pages]

    def _lay_out(self, style: PageStyle) -> Flow:
        deck = self._deck
        byline = () if self._ours else (deck.settings.author, deck.settings.edition)
        flow = Flow(style, self._layout, " · ".join(filter(None, (deck.title, *byline))), self._pictures)
        if self._ours:
            self._write(flow, self._ours, partial(self._write_own, flow))
        else:
            self._write_own(flow)
        return flow

    def _write_own(self, flow: Flow) -> None:
        if not (own := self._own):
            return
        tree, is_chapter, say = own.book.tree, self._ours is not None, self._options.language.say
        blocks: dict[str, Callable[[], None]] = {_PAGE_BREAK: flow.page_break}
        blocks |= {name: partial(self._write_block, flow, make) for name, make in self._offered.items()}
        headings = [block for block in tree.children if block.type == "heading"]
        levels = [int(each.tag[1]) for each in headings]
        is_headed = any(block in headings[:1] for block in tree.children[:2])  # a logo may stand first
        if is_chapter and not is_headed:
            flow.heading(2, escape(say(_WORDS("from_the_designer"))))
        elif not is_chapter and not (is_headed and levels[0] == 1):
            flow.heading(1, escape(self._deck.title))
        demotion = max(0, 3 - is_headed - min(levels, default=0)) if is_chapter else 0
        if flow.style.is_trial or flow.style.is_leaflet:  # their pictures are not at the size that prints
            own = replace(own, report=Report())
        MarkdownWriter(flow, blocks, lambda image: own.illustration(image, flow.room, self._side), demotion).write(tree)
        if _RULES in blocks and _RULES not in map(address_of, images_in(tree)):
            flow.heading(2, escape(say(_WORDS("rules_in_full"))))
            blocks[_RULES]()

    def _draw_side(self, card_id: str, is_back: bool) -> Face:
        item = self._played.get(card_id) or self._items[card_id]
        faces = self._faces.of(item.card)
        return faces.back(item) if is_back else faces.front(item)

    def _front(self, key: str, owner: str) -> Face | None:
        found = [each for each in (item_key(owner, key), key) if each in self._played]
        return self._side(found[0], False) if found else None

    def _write_block(self, flow: Flow, make: Callable[[], Rulebook]) -> None:
        self._write(flow, make())

    def _write(self, flow: Flow, rulebook: Rulebook, chapter: Callable[[], None] = lambda: None) -> None:
        deck = self._deck
        about = {"title": deck.title, "author": deck.settings.author, "edition": deck.settings.edition}
        names = {"deck": about, **rulebook.names}
        write_template(rulebook.template, names, flow, self._front, self._faces.first.back, chapter)


def _joined(layouts: Iterable[Layout]) -> Layout:
    """The first layout's fonts, with the icons of all. An icon of a layout's own goes before a built-in one."""
    first, *others = layouts
    icons = dict(first.icons)
    for layout in others:
        icons |= {name: icon for name, icon in layout.icons.items() if icons.get(name) == BUILT_IN.get(name)}
    return replace(first, icons=icons)
