"""What is guessed of a table: that it is right, that it is said, and that following each hint works."""

import csv
import re
import shutil
from pathlib import Path

import pytest

import deckwright
from tests.helpers import CASES, PRINT_ONLY, build, cards, column, deck, pages, picture, run, texts, validate, write

FAULTS = CASES / "faults"
QUARTET = """Nº;Modelo;Tipo;Velocidad;Potencia;Peso;Año;Descripción
1A;Rayo GT;Coupé;250;310;950;1999;Un deportivo ligero y muy nervioso.
1B;Toro;Todoterreno;170;190;990;2004;Sube por cualquier camino de montaña.
1C;Pulga;Urbano;140;60;780;;Cabe en cualquier hueco de la ciudad.
2A;Cometa;Familiar;210;150;900;2010;El favorito de las familias con prisa.
2B;Nube;Urbano;120;50;700;2012;No hace ningún ruido al pasar.
2C;Trueno;Coupé;290;400;980;2015;Se le oye llegar desde muy lejos.
"""


def fronts(source, *flags):
    """The text of each printed face, on one line."""
    result = build(source, "--as", "cards", *flags)
    assert "text-overflow" not in result.warnings
    return [" ".join(text.split()) for text in texts("out/cards.pdf")]


def note(source):
    (found,) = (each for each in validate(source).found() if each["code"] in ("inferred-stats", "guessed-columns"))
    return found


def with_settings(table, settings):
    return deck(Path(table).read_bytes(), f"format = 1\n{settings}")


@pytest.mark.parametrize("path", sorted(CASES.glob("designers/*.csv")), ids=lambda path: path.stem)
def test_a_designers_table_prints_every_cell_with_no_warning(path):
    text = path.read_text("utf-8")
    headers, *rows = csv.reader(
        text.splitlines(), delimiter=max(";\t,", key=text.partition("\n")[0].count) if path.stem != "words" else ","
    )
    assert (validate(path).warnings, run("export", path).json["game"]) == ([], "none")
    faces = [face.replace(" ", "").replace("-", "") for face in fronts(path)]
    for row in rows:
        cells = [cell.replace(" ", "").replace("-", "") for cell in row]
        assert any(all(cell in face for cell in cells) for face in faces), row
    run("new", path.stem, "--from", path)
    assert [face.replace(" ", "").replace("-", "") for face in fronts(path.stem)] == faces
    assert validate(path.stem).found() == []
    assert sum(header in " ".join(faces) for header in headers) >= len(headers) - 3


def test_the_prototype_look_needs_no_colour():
    build(FAULTS / "rules-not-printed", "--as", "cards", "--ink-saver")
    red, _, blue = pages("out/cards.pdf")[0].split()
    assert max(abs(a - b) for a, b in zip(red.tobytes(), blue.tobytes(), strict=True)) < 15


def test_a_guessed_count_is_named_and_can_be_refused():
    assert '"Anzahl" gives the copies (18 in all)' in note(FAULTS / "count-header")["message"]
    folder = with_settings(FAULTS / "count-header/cards.csv", '[columns]\ncount = ""')
    assert [card["count"] for card in cards(folder)] == [1, 1, 1]


@pytest.mark.parametrize(
    ("header", "cells", "counts"),
    [
        ("Quantité", "2 3 1", [2, 3, 1]),
        ("QUANTITE", "2 3 1", [2, 3, 1]),
        ("Qtd.", "2x 3x 1x", [2, 3, 1]),
        ("Anzahl", "2 viele 1", [1, 1, 1]),
        ("Cantidad", "2.5 3 1", [1, 1, 1]),
        ("Menge", "250000 3 1", [1, 1, 1]),
        ("Number", "1 2 3", [1, 1, 1]),
    ],
)
def test_a_count_is_taken_only_if_its_cells_are_counts(header, cells, counts):
    path = write(
        "cards.csv", f"name,{header}\n" + "".join(f"{n},{c}\n" for n, c in zip("ABC", cells.split(), strict=True))
    )
    assert [card["count"] for card in cards(path)] == counts


def test_the_french_cost_is_no_slip_for_count():
    assert validate(write("cards.csv", "Nom,Cout,Force\nA,1,5\nB,2,3\n")).warnings == []
    assert validate(write("cards.csv", "name,conut,x\nA,1,5\nB,2,3\n")).warnings == ["misspelt-header"]


@pytest.mark.parametrize("settings", ["", 'game = "none"', 'game = "trumps"', 'layout = "emblem"', 'layout = "trumps"'])
def test_the_prose_is_the_text_in_every_look(settings):
    folder = with_settings(FAULTS / "rules-not-printed/cards.csv", settings)
    assert "Look at the top three cards of the pile." in fronts(folder)[0]
    assert '"Effect" gives the text' in note(folder)["message"]


def test_a_layout_that_prints_the_column_itself_gets_it_once():
    layout = (
        '[[front]]\ntype = "text"\nbox = [5, 5, 50, 50]\ntext = "{{ card.text }}{{ card.effect }} {{ card.menge }}"'
    )
    assert fronts(deck("name,Effect,Menge\nA,Draw a card.,3\n", layout=layout))[0] == "Draw a card. 3"


@pytest.mark.parametrize("settings", ["", 'game = "trumps"', 'layout = "plain"', 'layout = "trumps"'])
def test_a_sparse_column_is_no_stat_but_prints_where_it_is_filled(settings):
    folder = with_settings(FAULTS / "sparse-stat/cards.csv", settings)
    faces = [face.lower() for face in fronts(folder)]
    assert "attack" not in cards(folder)[0]["stats"]
    assert re.search("attack:? 3", faces[0]) and "attack" not in next(face for face in faces if "fireball" in face)
    assert bool(validate(folder).warnings) == bool(settings)


def test_a_quartet_stays_trumps_and_its_hints_work():
    found = note(path := write("cars.csv", QUARTET))
    assert (run("export", path).json["game"], list(cards(path)[0]["stats"])) == (
        "trumps",
        ["velocidad", "potencia", "peso"],
    )
    assert ('Not printed: "Tipo".' in found["message"], "1A" in fronts(path)[0]) == (True, True)
    show = re.search(r"show = \[.*?\]", found["hint"])[0]
    for settings in (show, 'layout = "prototype"'):
        assert all(words in fronts(with_settings(path, settings))[0] for words in ("Coupé", "1A", "1999", "nervioso"))
    run("new", "new", "--from", path)
    assert fronts("new")[0] == fronts(path)[0]


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Nummer", "3 1 4 2"),
        ("N°", "7 9 12 30"),
        ("Lot", "007 012 040 003"),
        ("Pos", "11 12 13 14"),
        ("Set", "2 2 2 2"),
    ],
)
def test_row_numbers_codes_and_constants_are_no_stats(header, cells):
    rows = "".join(f"{cell},{name},{n * n}\n" for n, (cell, name) in enumerate(zip(cells.split(), "ABCD", strict=True)))
    path = write("cards.csv", f"{header},Name,Tempo\n{rows}")
    assert list(cards(path)[0]["stats"]) == ["tempo"]
    is_printed = cells.split()[0] in fronts(path)[0].split()
    assert is_printed != (f'Not printed: "{header}"' in note(path)["message"])


def test_the_names_are_neither_codes_nor_prose():
    assert [card["name"] for card in cards(FAULTS / "wrong-name-column")] == ["Hase", "Dachs", "Wiesel", "Igel"]
    assert list(cards(FAULTS / "id-as-stat")[0]["stats"]) == ["tempo", "kraft"]


@pytest.mark.parametrize(
    "table",
    [
        "Code,Tier,a,b\nA1,Hase,1,5\nA2,,4,2\nA3,Igel,2,9\n",
        "Titel,a,b\nHase,1,5\n,4,2\nIgel,2,9\n",
        "name;a;b\nA;1,640;5\nB;2,500;2\n",
        "name,height (ft-in),b\nA,5.11,5\nB,6.1,2\n",
        "name,weight (kg),b\nA,-5,5\nB,6,2\n",
        "a,b\n5,1\n9,2\n",
    ],
)
def test_a_guess_never_stops_a_build(table):
    assert build(write("cards.csv", table), "--as", "cards").json["cards"] == table.count("\n") - 1


@pytest.mark.parametrize("case", ["false-unit-slip", "heavy"])
def test_a_value_that_is_usual_in_its_column_is_no_slip(case):
    assert validate(FAULTS / case).warnings == []


def test_values_of_very_different_sizes_print_briefly_and_read_back():
    wanted = ["6000 kg", "0.02 kg", "0.0001 kg", "7 kg"]
    run("new", "deck", "--from", path := FAULTS / "tiny-and-huge/cards.csv")
    run("export", path, "--out", "out.xlsx")
    assert [column(each, "weight", "printed") for each in (path, "deck", "out.xlsx")] == [wanted] * 3
    assert re.findall(r"[\d.]+ kg", " ".join(fronts(path))) == wanted
    close = write("close.csv", "name,Weight (kg)\nA,900\nB,20 g\nC,20.01 g\n")
    assert column(close, "weight", "printed") == ["900 kg", "0.02 kg", "0.02001 kg"]


def test_set_decimals_that_lose_a_value_get_a_warning():
    assert validate(deck("name,w\nA,3 kg\nB,20 g\n", f'{PRINT_ONLY}[stats.w]\nunit = "kg"\ndecimals = 0')).warnings == [
        "rounded"
    ]


@pytest.mark.parametrize("look", ["prototype", "plain", "emblem"])
def test_html_gets_a_warning_and_its_hint_works(look):
    table = FAULTS / "html-text/cards.csv"
    assert "html = true" in validate(table).found("html-text", "warning")[0]["hint"]
    folder = with_settings(table, f'game = "none"\nlayout = "{look}"\nhtml = true')
    assert column(folder, "text", "fields")[0] == "Trash a **tool**.\nDraw\xa02 & discard\xa01."
    assert "Trash a tool. Draw 2 & discard 1." in fronts(folder, "--strict")[0]
    assert "<strong>" in fronts(with_settings(table, "html = false"), "--strict")[0]


def test_text_that_only_looks_like_html():
    assert validate(write("cards.csv", "name,text\nR&D; A,If x < 3 and y > 2 gain <coin>.\n")).warnings == []


def test_new_for_print_only_uses_the_prototype_look():
    run("new", "deck", "--from", write("cars.csv", QUARTET), "--game", "none")
    assert all(words in fronts("deck", "--strict")[0] for words in ("Tipo: Coupé", "Año 1999", "Velocidad 250"))
    assert cards("deck")[0]["stats"] == {}


def test_a_table_taken_for_print_only_can_still_be_played():
    shutil.copy(FAULTS / "sparse-stat/cards.csv", "cards.csv")
    assert run("verify", "cards.csv", "--games", "2", "--json").found("guessed-game")
    assert run("simulate", "cards.csv", "--games", "3", "--workers", "1", "--json").json["games"] == 3
    assert run("play", "cards.csv", "--bots", "random,random", "--save", "game.json").status == 0
    assert run("replay", "game.json").status == 0
    assert deckwright.load("cards.csv").simulate(3)["games"] == 3


def test_headers_with_a_fixed_meaning_that_hold_words_are_printed():
    path = write("cards.csv", "Front,Back,Image,Focus\ndog,der Hund,A dog asleep in the sun.,3\ncat,die Katze,,\n")
    assert all(words in fronts(path, "--strict")[0] for words in ("Back: der Hund", "asleep in the sun", "Focus 3"))


@pytest.mark.parametrize("typed", [r"\n", r"\r\n", "\\13\\"])
def test_a_typed_line_break_gets_a_warning_and_its_hint_works(typed):
    table = write("cards.csv", f"name,text,image\nA,Draw 1.{typed}Then stop.,art\\new\n")
    assert [each["column"] for each in validate(table).found("html-text", "warning")] == ["text"]
    picture("deck/art/new.png")
    folder = with_settings(table, "html = true")
    assert (column(folder, "text", "fields"), validate(folder).warnings) == (["Draw 1.\nThen stop."], [])


def test_short_text_names_the_cards_before_a_category_does():
    rows = "Sea view,900,LUXURY\nDamp cellar,-200,NONE\nOld roof,-500,NONE\nShed,50,NONE\nSauna,400,HEALTH\n"
    table = write("cards.csv", f"text,value,feature\n{rows}")
    assert (cards(table)[1]["name"], validate(table).warnings) == ("Damp cellar", [])
    assert fronts(table)[0] == "Sea view Value 900 Feature: LUXURY"


@pytest.mark.parametrize(("header", "name"), [("Karte", "Hase"), ("Titel", "A1")])
def test_codes_under_card_are_no_names_if_another_column_has_some(header, name):
    assert cards(write("cards.csv", f"{header},Tier,Tempo\nA1,Hase,70\nA2,Dachs,30\nA3,Igel,7\n"))[0]["name"] == name


def test_the_prototype_look_names_only_columns_that_the_table_has():
    table = write("cards.csv", f"name,kind,text\nA,x\U0010fffd,Fly away.\nB,y,{'Far too much to say. ' * 150}\n")
    result = build(table, "--as", "sheets")
    assert [result.found(code)[0]["column"] for code in ("missing-glyph", "text-overflow")] == ["kind", None]


@pytest.mark.parametrize(("header", "label"), [("Take-off (s)", "take-off"), ("top-speed", "top speed")])
def test_a_hyphen_stays_in_a_header_typed_for_people_and_goes_from_one_typed_as_a_key(header, label):
    Path("planes.csv").write_text(f"Name,{header}\nGnat,12\nHeron,31\nMule,18\n")
    assert label in fronts("planes.csv")[0].casefold()
