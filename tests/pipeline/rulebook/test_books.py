"""Whole books and leaflets, read back from their PDFs."""

import re
import shutil
from functools import cache
from pathlib import Path

import pypdfium2
import pytest
from PIL import ImageChops, ImageStat

from pipeline.draw.layout.model import Layout
from pipeline.languages import NamedLanguage, bundled_words
from pipeline.pdf import MM
from pipeline.rulebook.flow import Flow
from pipeline.rulebook.pages import PageStyle
from pipeline.rulebook.quotes import with_quotes
from tests.helpers import BLUE, PRINT_ONLY, RED, box_of, build, characters, deck, pages, run, texts, validate, write

DATA = Path(__file__).parents[3] / "card_data"
OURS = ["trumps", "lockup", "rumble"]
BOOKS = [*OURS, "hearts", "starters/trumps-editable"]
FILLED = '[[front]]\ntype = "rect"\nfill = "#f00"\n[[back]]\ntype = "rect"\nfill = "#00f"\n'


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """The folder with a bundled deck's book and leaflet."""

    @cache
    def folder(name):
        build(DATA / name, "--as", "rules,leaflet", out=(out := tmp_path_factory.mktemp("book")))
        return out

    return folder


def words(pdf):
    return [" ".join(text.split()) for text in texts(pdf)]


def with_options(name, options):
    """The words of the book of a copy of this deck."""
    shutil.copytree(DATA / name, "deck")
    write("deck/deck.toml", f"{Path('deck/deck.toml').read_text('utf-8')}\n[options]\n{options}\n")
    build("deck", "--as", "rules")
    return " ".join(words("out/rules.pdf"))


def own(markdown, kind="rules", *flags, status=0):
    write("deck/RULES.md", markdown)
    folder = deck("name\nAce\n", f'{PRINT_ONLY}rulebook = "RULES.md"\n', FILLED)
    return build(folder, "--as", kind, *flags, status=status)


def fill(page):
    """How far down a page its ink reaches, without the footer."""
    body = page.crop((0, 0, page.width, int(page.height * 0.93)))
    return ImageChops.invert(body).getbbox()[3] / page.height


@pytest.mark.parametrize("name", BOOKS)
def test_a_book_has_no_software_word_huge_number_or_nearly_empty_page(built, name):
    text = " ".join(words(built(name) / "rules.pdf") + words(built(name) / "leaflet.pdf"))
    assert re.findall(r"[a-z]_[a-z]|\d,\d{3},\d{3}|\b(?:default|unfinished|Max rounds|None|True|False)\b", text) == []
    assert "from your seat" in text
    assert min(map(fill, pages(built(name) / "rules.pdf", 12))) > 0.45


@pytest.mark.parametrize("name", OURS)
def test_the_contents_give_each_headings_page(built, name):
    book = texts(built(name) / "rules.pdf")
    listed = book[0].partition("Contents")[2].partition("Cards to cut out")[0]
    entries = re.findall(r"(?m)^(.+) (\d+)\s*$", listed)
    assert len(entries) > 8
    for heading, page in entries:
        assert heading in " ".join(book[int(page) - 1].split())


@pytest.mark.parametrize("name", OURS)
def test_cards_to_cut_out_have_only_their_backs_behind_them(built, name):
    book = words(built(name) / "rules.pdf")
    fronts = [index for index, page in enumerate(book) if page.startswith("Cards to cut out")]
    assert fronts == list(range(fronts[0] // 2 * 2, len(book), 2))
    assert all(len(set(book[index + 1].lower().split())) <= 2 for index in fronts)  # the deck's title


def test_an_example_of_a_designers_never_splits():
    example = "\n\n## Example\n\nFirst words.\n\n![](card:ace)\n\nLast words."
    for lines in range(14, 34, 3):
        own("Filler.\n\n" * lines + example + "\n\n## After\n\n" + "More.\n\n" * 9)
        [page] = [page for page in words("out/rules.pdf") if "First words" in page]
        assert ("Example" in page, "Last words" in page) == (True, True)


def test_a_book_that_just_overflows_its_page_is_set_again():
    counts = []
    for lines in range(34, 46):
        own("A line.\n\n" * lines)
        counts.append(len(book := pages("out/rules.pdf", 12)))
        assert min(map(fill, book)) > 0.25
    assert (counts[0], counts[-1]) == (1, 2)


def test_trumps_follows_its_options():
    text = with_options("trumps", "steal_after_win = true\nmax_rounds = 30")
    assert "An optional extra: partnership checking" in text
    assert text.count("after 30 rounds") == 2
    assert "A player who has just won a card may demand a check." in text
    assert not re.search("straight after you|cannot demand a check afterwards", text)


def test_trumps_without_partnerships_has_no_word_of_their_moves():
    assert not re.search("(?i)steal|withhold", with_options("trumps", "partnerships = false"))


def test_lockup_follows_its_options():
    text = with_options("starters/lockup", 'strong_pin = "highest"\nmax_turns = 3')
    assert "and 36% with two" in text
    assert "Her 1 and 3 count as 3, which loses to his 6. But she takes the next three rounds: 6 to 5" in text
    assert text.count("after 3 turns") == 2
    assert not re.search("dice,? and add them|dice are added", text)


def test_lockup_follows_its_literal_options_in_the_text_and_on_the_cards():
    text = with_options("starters/lockup", 'down_after = "attack"\npick_up_when_held = false')
    for words in ("even if no card hit", "even a reversed one", "you stay down", "Hit or not", "pick up, then release"):
        assert words in text
    assert not re.search("(?i)if any card hit|on your feet|pick-up as usual|dig for|after your pick-up", text)


def test_rumble_prints_the_formats_and_choices_of_its_options():
    text = with_options("starters/rumble", 'match = "multiplayer"\nwin = "first_fall"')
    assert "The first fall wins the match." in text
    assert "The first fall, by pin or by count-out, wins the match." in text  # the reference card
    assert not re.search("Agree (beforehand|first)|Shared Fortitude|tracker|Countdown", text)


def test_a_rules_files_example_pictures_each_card_that_it_names(built):
    [page] = [page for page in words(built("starters/trumps-editable") / "rules.pdf") if "goes first" in page]
    told = "Ana goes first: she says “Matches to date”. Gwen Gauntlet and Hana Hailstone are turned up. Ana adds both"
    assert told in page
    pictured = page.partition(told)[0].rpartition("might begin")[2]
    assert all(name in pictured for name in ("Gwen Gauntlet", "Hana Hailstone", "Dot Dynamo", "Ida Ironbark"))
    assert "May steal is now" not in page


@pytest.mark.parametrize("name", BOOKS)
def test_a_bundled_leaflet_is_one_sheet_in_type_that_can_be_read(built, name):
    front, _ = words(leaflet := built(name) / "leaflet.pdf")
    assert "fold" in front.lower()
    assert "Example" not in front
    heights = sorted(top - bottom for char, (_, bottom, _, top) in characters(leaflet, 1) if char == "e")
    assert heights[len(heights) // 2] > 3.1  # points, as at 6.5 pt


@pytest.mark.parametrize(("size", "paper"), [((63, 88), "a4"), ((44, 68), "letter"), ((70, 120), "a4")])
def test_a_leaflet_keeps_every_word_on_panels_that_fit_the_box(size, paper):
    markdown = " ".join(f"w{number}" for number in range(500))
    own(markdown, "leaflet", "--size", "x".join(map(str, size)), "--paper", paper)
    assert re.findall(r"w\d+", " ".join(words("out/leaflet.pdf"))) == markdown.split()
    sheet = pypdfium2.PdfDocument(Path("out/leaflet.pdf").read_bytes())[0]
    boxes = [each.get_bounds() for each in sheet.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH], max_depth=1)]
    left, bottom, right, top = max(boxes, key=lambda box: (box[2] - box[0]) * (box[3] - box[1]))  # the cut line
    columns = 1 + sum(box[2] - box[0] < 2 and box[3] - box[1] > top - bottom - 3 for box in boxes)
    rows = 1 + sum(box[3] - box[1] < 2 and box[2] - box[0] > right - left - 3 for box in boxes)
    assert ((right - left) / MM / columns, (top - bottom) / MM / rows) == pytest.approx([n - 1 for n in size], abs=0.5)
    assert (
        f"flipped on the {'long' if sheet.get_width() < sheet.get_height() else 'short'} edge"
        in words("out/leaflet.pdf")[0]
    )


def test_a_leaflets_picture_of_the_table_keeps_its_place_in_the_text():
    shutil.copytree(DATA / "kuhn", "deck")
    write("deck/deck.toml", Path("deck/deck.toml").read_text("utf-8") + 'rulebook = "R.md"')
    write("deck/R.md", "Before.\n\n" * 8 + "![](block:table)\n\nAfter.")
    build("deck", "--as", "leaflet")
    text = " ".join(words("out/leaflet.pdf"))
    assert text.rindex("Before.") < text.index("from your seat") < text.index("After.")


def test_a_sets_box_has_the_games_title_in_front_and_a_white_bordered_back_gives_no_white_box():
    build("lockup", "--as", "box", "--only", "Sal Scupper")
    assert words("out/box.pdf")[0].count("Lockup") == 2
    build("kuhn", "--as", "box", out="kuhn")
    [page] = pages("kuhn/box.pdf", 20)
    red, _, blue = page.getpixel((page.width // 2 - 6, page.height // 2 + 32))
    assert red < blue < 160


@pytest.mark.parametrize("name", ["honeyflow", "stowaway"])
def test_an_example_games_back_looks_the_same_either_way_up(name):
    build(name, "--as", "cards")
    back = pages("out/cards.pdf", 20)[-1]
    assert max(ImageStat.Stat(ImageChops.difference(back, back.rotate(180))).mean) < 12


def test_an_example_of_four_cards_stays_on_one_panel_of_a_leaflet():
    own("> " + "![A caption](card:ace) " * 4 + "\n>\n> " + "Some more words. " * 16, "leaflet")
    front, back = words("out/leaflet.pdf")
    assert (front.count("words."), back.count("words.")) == (16, 0)


def test_two_small_sheets_are_no_thicker_than_one_large():
    assert own("Many words make a long rule. " * 400, "leaflet", "--paper", "a5").warnings == []
    assert len(texts("out/leaflet.pdf")) == 4


def test_no_last_line_stands_alone_on_a_page():
    for height in range(60, 76):
        flow = Flow(PageStyle((55, height)), Layout(""), "")
        flow.paragraph("\n".join("abcdefghi"))
        assert min(len(page.marks) for page in flow.pages()) > 4  # three of them are the footer


@pytest.mark.parametrize(
    ("code", "typed", "printed"),
    [
        ("en", 'Say "go", or ("stop").', "Say “go”, or (“stop”)."),
        ("de", 'Sag "los".', "Sag „los“."),
        ("fr", '"Top !"', "«\xa0Top !\xa0»"),
        ("en", 'From 5\'11" to 6\'2", on a 3" card " x', None),
    ],
)
def test_a_pair_of_quotes_prints_as_the_language_writes_it(code, typed, printed):
    assert with_quotes(typed, NamedLanguage(bundled_words(code), code)) == (printed or typed)


def test_a_designers_quotes_curl_but_in_code_names_and_escapes():
    write("deck/RULES.md", 'Say "**go**\non" `"a"` \\"b\\" {{ cards["c"].name }}')
    settings = f'{PRINT_ONLY}rulebook = "RULES.md"\nblurb = \'A "gem".\''
    build(deck('id,name\nc,"The ""Ace"""\n', settings, FILLED), "--as", "rules,box")
    assert 'Say “go on” "a" "b" The "Ace"' in words("out/rules.pdf")[0]
    assert "A “gem”." in words("out/box.pdf")[0]


def test_a_file_of_words_renames_a_rules_files_piles_and_sections():
    shutil.copytree(DATA / "hearts", "deck")
    write("deck/game.rules", Path("deck/game.rules").read_text("utf-8").replace("broken", "geöffnet"))
    run("language", "deck", "en")
    text = Path("deck/languages/en.toml").read_text("utf-8")
    for old, new in (("trick", "middle"), ("tricks", "winnings"), ("play a trick", "a round"), ("score", "debt")):
        text = text.replace(f'= "{old}"', f'= "{new}"')
    write("deck/languages/en.toml", text)
    build("deck", "--as", "rules")
    book = " ".join(words("out/rules.pdf"))
    assert "Two of Clubs to the middle. Cleo follows with Three of Clubs, Dev" in book
    assert not [each for each in ("her winnings", "Middle (0)", "A round R6", "Debt 0") if each not in book]
    write("deck/game.rules", "def game(:")
    assert {each["file"] for each in validate("deck").found(severity="error")} == {"game.rules"}


def test_no_line_of_lockups_deck_lists_starts_with_a_cards_number(built):
    assert not re.search(r"(?m)^\(\d+\)", "\n".join(texts(built("lockup") / "rules.pdf")))


def test_lockups_table_shows_no_hold_at_the_wrong_seat(built):
    assert "In play (" not in " ".join(words(built("lockup") / "rules.pdf"))


def test_rumble_has_a_fortitude_counter_for_each_deck(built):
    text = " ".join(words(built("rumble") / "rules.pdf"))
    assert "For more than 8 players" in text
    assert text.count("+100 +200") == 8


def test_a_leaflets_spare_panel_shows_the_cards_back():
    own("Shuffle.", "leaflet")
    front, back = pages("out/leaflet.pdf", 20)
    assert (box_of(front, BLUE), box_of(back, RED)) == (None, None)
    assert box_of(back, BLUE)


def test_a_leaflet_that_is_too_long_or_too_small_says_so():
    assert own("Many words make a long rule. " * 2400, "leaflet").warnings == ["long-leaflet"]
    refused = own("Shuffle.", "leaflet", "--size", "30x40", status=2)
    assert "at least 36 × 51 mm" in refused.out + refused.err
