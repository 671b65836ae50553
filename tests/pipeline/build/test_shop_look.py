"""What surrounds a card's data: its picture, imprint and back, the box, blanks and expansions."""

import re
from pathlib import Path

import numpy
import pytest
from PIL import Image

from pipeline.draw.layout.load import bundled_layouts
from tests.helpers import (
    BLUE,
    GREEN,
    PRINT_ONLY,
    RED,
    WHITE,
    box_of,
    build,
    deck,
    face,
    near,
    pages,
    picture,
    run,
    texts,
    validate,
    write,
)

TRUMPS = 'format = 1\ntitle = "Birds"\nauthor = "A. Maker"\ngame = "trumps"\n{}\n[stats.span]\n'
BIRDS = "name,span\nOwl,95\nJay,55\nTit,18\nKite,180\n"


def words(pdf):
    return [" ".join(page.split()) for page in texts(pdf)]


def printed(source, *flags):
    build(source, "--as", "cards", "--strict", *flags)
    return words("out/cards.pdf")


def starter(game, **cells):
    """The game's starter, with these columns added."""
    run("new", game, "--game", game)
    header, *rows = Path(game, "cards.csv").read_text("utf-8-sig").splitlines()
    write(f"{game}/cards.csv", "\n".join([",".join([header, *cells]), *(
        ",".join([row, *(cell.format(n) for cell in cells.values())]) for n, row in enumerate(rows, 1)
    )]))  # fmt: skip
    return game


def share_of(image, colour):
    return (abs(numpy.asarray(image, int) - colour) <= 12).all(axis=2).mean()


def two_colours(name):
    """Upright, with a red top half and a blue bottom half."""
    image = Image.new("RGB", (600, 840), RED)
    image.paste(BLUE, (0, 420, 600, 840))
    picture(name, image)


@pytest.mark.parametrize("look", bundled_layouts())
def test_every_bundled_back_looks_the_same_either_way_up(look):
    edition = "The first edition, as drawn and played by the whole of Class 4B at St Mary's School"
    settings = f'layout = "{look}"\nedition = "{edition}"\n'
    if look in ("lockup", "rumble"):
        source = starter(look)
        write(f"{source}/deck.toml", settings + Path(source, "deck.toml").read_text("utf-8").replace("\nlayout", "\n#"))
    else:
        source = deck(BIRDS, TRUMPS.format(settings + 'size = "25.4x25.4"' * look.endswith("-token")))
    build(source, "--as", "cards", "--bleed", 2.54, "--blanks", 1, "--strict")
    back = pages("out/cards.pdf", 200)[-1].convert("L")
    back = back.resize((back.width // 8, back.height // 8), Image.Resampling.BOX)
    grey = numpy.asarray(back, int)
    assert grey.std() > 10
    assert abs(grey - grey[::-1, ::-1]).max() < 48


def test_full_art_shows_the_picture_to_the_edges_under_every_word():
    picture("deck/art/owl.png", GREEN)
    source = deck("name,span,image\nOwl,95,owl.png\nJay,55,\n", TRUMPS.format('layout = "full-art"'))
    image = face(source, "owl", "--dpi", 50, "--bleed", 3)
    assert box_of(image, GREEN) == (0, 0, *image.size)
    assert share_of(image, GREEN) > 0.75
    assert printed(source)[0].split() == ["Owl", "95", "Span"]


def test_a_deck_wide_focus_and_fit_give_way_to_a_cards_own():
    for name in ("owl", "jay"):
        two_colours(f"deck/art/{name}.png")
    table = "name,focus,fit\nOwl,,\nJay,top,cover\n"
    strip = '[[front]]\ntype = "picture"\nbox = [0, 0, "w", 30]\nsrc = "{{ card.image }}"\n'
    strip += 'fit = "{{ card.fit }}"\nfocus = "{{ card.focus }}"'
    for setting, expected in (('focus = "bottom"', [False, True]), ('fit = "contain"', [True, True])):
        owl = face(deck(table, f"{PRINT_ONLY}{setting}", strip), "owl", "--dpi", 40)
        assert [bool(box_of(owl, colour)) for colour in (RED, BLUE)] == expected
        assert not box_of(Image.open("out/png/jay.png"), BLUE)
    assert validate(deck(table, f'{PRINT_ONLY}focus = "tpo"\nfit = "all"')).errors == [
        ("bad-setting", 4, "fit"),
        ("bad-setting", 3, "focus"),
    ]


@pytest.mark.parametrize("game", ["trumps", "lockup", "rumble"])
def test_our_wrestler_leaves_the_back_and_the_box_of_a_deck_with_art(game):
    def shows_a_wrestler():
        """Or else a star, whose middle is of one colour."""
        build(game, "--as", "cards,box")
        middle = pages("out/cards.pdf", 50.8)[-1].crop((67, 44, 73, 52))
        return len(middle.getcolors()) > 1

    starter(game)
    assert shows_a_wrestler()
    picture(f"{game}/art/{run('export', game).json['cards'][0]['id']}.png", GREEN)
    assert not shows_a_wrestler()
    assert box_of(pages("out/box.pdf", 25.4)[0], GREEN)


@pytest.mark.parametrize("look", ["trumps", "emblem", "full-art", "plain", "lockup", "rumble"])
def test_the_number_the_set_and_the_artist_print(look):
    source = starter(look if look in ("lockup", "rumble") else "trumps", Nr="{:03}", Expansion="S*2", Artist="Inés [Q]")
    settings = Path(source, "deck.toml")
    write(settings, settings.read_text("utf-8").replace('layout = "trumps"', f'layout = "{look}"'))
    fronts = printed(source)[:-1]
    assert "001" in fronts[0]
    assert all("S*2 · Art: Inés [Q]" in front and re.search(r"\b0\d\d\b", front) for front in fronts)


def test_the_imprints_columns_can_be_chosen_and_refused():
    table = (
        "id,name,span,Painter,Set\n1A,Owl,95,Ada,Woods\n1B,Jay,55,,Woods\n1C,Tit,18,Bea,Woods\n1D,Kite,180,Bea,Sky\n"
    )
    assert printed(deck(table, TRUMPS.format("")))[0].split() == ["Owl", "1A", "Span", "95", "Woods"]
    owl, jay, *_ = printed(deck(table, TRUMPS.format('[columns]\nartist = "Painter"\nnumber = ""\nset = ""')))
    assert (owl, jay) == ("Owl Span 95 Art: Ada", "Jay Span 55")


def test_a_column_headed_illustration_is_the_artist_if_it_holds_names():
    assert printed(deck("name,span,Illustration\nOwl,95,Ada\nJay,55,Bea\n", TRUMPS.format("")))[0].endswith("Art: Ada")


def test_a_stats_description_is_in_the_rulebook_as_text():
    build(deck(BIRDS, TRUMPS.format("") + 'description = "Tip *to* | tip."'), "--as", "rules")
    assert "Tip *to* | tip." in words("out/rules.pdf")[0]


@pytest.mark.parametrize(("names", "expected"), [("true", ["Wren", "Owl", "Jay"]), ("false", ["Wren"])])
def test_a_new_partner_forces_no_reprint_without_partners_names(names, expected):
    settings = TRUMPS.format(f'partnerships = "groups.csv"\npartner_names = {names}')
    write("deck/groups.csv", "group,kind,members\nWood,flock,Owl; Jay\n")
    owl = printed(deck(BIRDS, settings))[0]
    assert ("Wood" in owl, "Jay" in owl) == (True, names == "true")
    write("deck/groups.csv", "group,kind,members\nWood,flock,Owl; Jay; Wren\n")
    found = build(deck(f"{BIRDS}Wren,15\n", settings), "--since", "out", "--as", "cards", out="more")
    assert [card.title() for note in found.found("changed-cards") for card in note["cards"]] == expected


def test_since_says_when_only_a_back_changed():
    build(deck(BIRDS, TRUMPS.format("")), "--as", "cards")
    changed = deck(BIRDS.replace("95", "96"), TRUMPS.format('edition = "Second"'))
    found = build(changed, "--since", "out", "--as", "cards", out="more").found("changed-cards")
    assert [note["message"] for note in found] == ["Changed: Owl.", "Only the back changed: Jay, Tit and Kite."]


def test_extras_come_with_a_part_of_the_deck():
    def count(*flags):
        return build("lockup", "--as", "sheets", *flags).json["cards"]

    for flags in (("--only", "Sal Scupper,Bruna Bulwark"), ("--where", "card.type == 'wrestler'")):
        assert count(*flags) + 6 == count(*flags, "--extras")
        assert "Your turn" in "".join(texts("out/sheets.pdf"))
    assert count("--only", "Turn summary", "--extras") == 2


def test_blank_cards_keep_the_frame_and_the_labels_and_nothing_of_any_card():
    assert printed("trumps", "--blanks", 3)[:-1] == ["Weight Height BMI Matches to date Reign days"] * 3
    image = pages("out/cards.pdf", 25.4)[0]
    assert share_of(image.crop((10, 10, 60, 40)), WHITE) == 1
    assert not near(image.getpixel((4, 30)), WHITE)


def test_a_blank_lockup_wrestler_has_its_rules_and_a_whole_track_with_no_starting_mark():
    [front, _] = printed("lockup", "--blanks", 1, "--where", "card.type == 'wrestler'")
    assert "50 40 30 20 10 0" in front
    assert "Start with ___ health." in front
    assert not box_of(pages("out/cards.pdf")[0], (247, 201, 72))


def test_blanks_of_an_own_layout_even_with_one_card_and_of_each_type():
    picture("deck/art/owl.png")
    layout = '[[front]]\ntype = "picture"\nsrc = "{{ card.image }}"\n'
    layout += "".join(
        f'[[front]]\ntype = "text"\nbox = [5, {y}, 50, 9]\ntext = "{text}"\n'
        for y, text in ((5, "Name"), (20, "{{ card.name | upper }}"))
    )
    assert printed(deck("name\nOwl\n", layout=layout), "--blanks", 2)[:-1] == ["Name"] * 2
    assert not box_of(pages("out/cards.pdf")[0], RED)
    kinds = printed("lockup", "--blanks", 5, "--where", "card.type in ['heal', 'ring']")[:-1]
    assert sorted(sum(kind in front for front in kinds) for kind in ("HEAL", "RING")) == [2, 3]
    assert (
        run("build", "trumps", "--blanks", 1001).status
        == run("build", "trumps", "--blanks", 1, "--since", ".").status
        == 2
    )


def test_the_box_has_its_blurb_its_figures_and_a_notch():
    settings = 'blurb = "Fly *high*."\nplayers = "2-4"\nage = 6\nminutes = 15'
    build(deck(BIRDS, TRUMPS.format(settings)), "--as", "box", "--strict")
    assert "Fly *high*. 2–4 players 6+ years 15 minutes" in words("out/box.pdf")[0]
    (page,) = pages("out/box.pdf", 25.4)
    _, _, right, _ = box_of(page, night := (27, 36, 68))
    middle = right - 5 - 32
    top = next(y for y in range(page.height) if near(page.getpixel((middle - 20, y)), night))
    assert [near(page.getpixel((middle, top + down)), WHITE) for down in (3, 6 + 1)] == [True, False]
    build(deck(BIRDS, TRUMPS.format("")), "--as", "box")
    assert "2+ players" in (text := words("out/box.pdf")[0])
    assert "years" not in text


def test_a_blurb_that_cannot_be_printed_whole_gets_a_warning():
    for blurb, code in (("Line\\n" * 40, "text-overflow"), ("Fly \U0010fffd", "missing-glyph")):
        assert build(deck(BIRDS, TRUMPS.format(f'blurb = "{blurb}"')), "--as", "box").warnings == [code]


def test_a_label_that_is_too_long_for_the_box_is_warned_of():
    write("deck/languages/en.toml", f'format = 1\n[box]\nplayers = "{"happy players " * 6}"')
    assert build(deck(BIRDS, TRUMPS.format("")), "--as", "box").warnings == ["text-overflow"]


def test_the_boxs_front_is_the_cover_or_else_the_layouts_own():
    own = 'extends = "plain"\n[[faces.box_front]]\ntype = "rect"\nfill = "#0000ff"'
    build(deck(BIRDS, layout=own), "--as", "box")
    assert box_of(pages("out/box.pdf", 25.4)[0], BLUE)
    picture("deck/art/cover.png", GREEN)
    assert not build(deck(BIRDS, f'{PRINT_ONLY}cover = "art/cover.png"', own), "--as", "box").found("unused-picture")
    left, top, right, bottom = box_of(page := pages("out/box.pdf", 25.4)[0], GREEN)
    assert ((right - left, bottom - top), box_of(page, BLUE)) == (pytest.approx((65, 90), abs=2), None)
    assert run("new", "copy", "--from", "deck").status == 0
    assert Path("copy/art/cover.png").exists()
    assert validate(deck(BIRDS, f'{PRINT_ONLY}cover = "none.png"')).errors == [("missing-file", 3, "cover")]


def test_validate_finds_the_faults_of_a_boxs_front():
    write("deck/cover.png", "no picture")
    layout = 'extends = "plain"\n[[faces.box_front]]\ntype = "rect"\nfill = "bleu"'
    found = validate(deck(BIRDS, f'{PRINT_ONLY}cover = "cover.png"', layout)).errors
    assert sorted(code for code, *_ in found) == ["bad-layout", "bad-picture"]
