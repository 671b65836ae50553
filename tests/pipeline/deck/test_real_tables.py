"""Tables in the shapes of public data sets and of people's own spreadsheets."""

from pathlib import Path

import pytest

from tests.helpers import CASES, PRINT_ONLY, cards, column, deck, run, validate, write

HEROES = "name,Height\nA,203.0\nB,-99.0\nC,185.0\n"


@pytest.mark.parametrize(
    ("header", "cells", "printed"),
    [
        ("Population[1]", ['"1,411,750[4]"', "335[a][12]"], ["1,411,750", "335"]),
        ("Height (m)[2]", ["1.70", "1.85[note 1]"], ["1.70 m", "1.85 m"]),
        ("Mass [g]", ["5", "6"], ["5 g", "6 g"]),
        ("Wins (2023)", ["4", "5"], ["4", "5"]),
        ("Strength (1-10)", ["4", "5"], ["4", "5"]),
        ("Price/kg", ["4", "5"], ["4", "5"]),
        ("Weight/kg", ["4", "5"], ["4 kg", "5 kg"]),
        ("Cost per mile", ["4", "5"], ["4", "5"]),
        ("Weak Foot", ["4", "5"], ["4", "5"]),
        ("Price in pounds", ["4", "5"], ["£4", "£5"]),
        ("Population (M)", ["4", "5"], ["4 M", "5 M"]),
        ("Followers", ["4M", "5M"], ["4 M", "5 M"]),
        ("Height", ['"2,717 ft"', "984 ft"], ["2717 ft", "984 ft"]),
        ("Height", ["6 ft", "5 ft"], ["6′0″", "5′0″"]),
        ("Ht", ["6-8", "5-11"], ["6′8″", "5′11″"]),
        ("Heat", ["-99", "-5"], ["-99", "-5"]),
    ],
)
def test_a_column_prints_as_meant_and_reads_back(header, cells, printed):
    path = write("in.csv", f"name,{header}\nA,{cells[0]}\nB,{cells[1]}\n")
    assert [text for card in cards(path) for text in card["printed"].values()] == printed
    assert not validate(path).warnings
    run("export", path, "--out", "out.csv")
    run("new", "deck", "--from", path)
    assert cards("out.csv") == cards("deck") == cards(path)


@pytest.mark.parametrize(
    ("table", "code", "row"),
    [
        (HEROES, "likely-slip", 3),
        ("name,x\nChina[b],1\nPeru,2\n", "likely-slip", 2),
        ("name,value,age\nA,€110M,31\nB,€77M,25\nC,€600K,19\n", "not-a-stat", 2),
    ],
)
def test_what_would_print_wrongly_gets_a_warning(table, code, row):
    assert validate(write("cards.csv", table)).found(code, "warning")[0]["row"] == row


def test_an_unknown_ending_is_no_unit():
    assert validate(deck("name,x\nA,23x2\n", PRINT_ONLY + '[stats.x]\nunit = "lb"')).errors == [
        ("not-a-number", 2, "x")
    ]


@pytest.mark.parametrize(
    "table",
    [
        "Ada,wrestler,212\nBea,manager,128\nCy,wrestler,150\n",
        "Ada,1990,2005\nBea,1985,2010\nCy,1970,2001\n",
        "Ada,n/a,?\nBea,128,5\nCy,150,6\n",
        "Land,2020,2019\nAda,5,6\nBea,7,8\nCy,9,1\n",
        "| Name | Speed |\n|---|--:|\n| Ada | 1 |\n| Bea | 2 |\n| Cy | 3 |\n",
    ],
)
def test_no_card_is_lost_to_the_header_and_none_is_made_of_it(table):
    assert [card["name"] for card in cards(write("cards.txt", table))] == ["Ada", "Bea", "Cy"]


def test_a_headers_word_among_the_cards_does_not_make_a_title_of_those_above():
    found = cards(write("cards.csv", "English,German\ndog,Hund\ncat,Katze\nname,Name\nmouse,Maus\n"))
    assert [card["name"] for card in found] == ["dog", "cat", "name", "mouse"]


def test_a_first_card_with_no_numbers_is_no_row_of_units():
    assert [card["name"] for card in cards(write("cards.csv", "name,hp\nNone,x\n007,5\n"))] == ["None", "007"]


def test_a_header_of_two_rows():
    found = cards(write("cards.csv", "Name,Size,,Speed\n,Height,Weight,\nA,1,2,3\nB,4,5,6\n"))
    assert found[0]["stats"] == {"height": 1, "weight": 2, "speed": 3}


def test_titles_may_be_numbers():
    assert cards(write("cards.csv", "Title,Year\n1917,2019\n300,2006\n"))[0]["name"] == "1917"


def test_prices_show_the_decimal_mark_of_a_german_table():
    path = write("cards.csv", "Name;Preis;Hubraum\nKäfer;12.500,00 €;1.192\nEnte;5.000,00 €;602\n")
    assert (column(path, "hubraum"), validate(path).warnings) == ([1192, 602], [])


def test_a_bare_table_with_decimal_commas_reads_back():
    run("export", write("in.csv", "name;a;b\nA;2,620;1.234.567\nB;3,215;2.000.000\n"), "--out", "out.csv")
    assert column("out.csv", "a") == [2.62, 3.215]


def test_a_label_keeps_its_vowel_signs():
    run("new", "deck", "--from", write("in.csv", "name,गति\nA,1\n"))
    assert 'label = "गति"' in Path("deck/deck.toml").read_text("utf-8")


def test_stats_leaves_out_the_rows_marked_unknown():
    run("new", "deck", "--from", write("in.csv", HEROES), "--stats", "height")
    assert column("deck", "height") == [203, 185]


def test_stats_takes_the_exact_header():
    run("new", "deck", "--from", write("in.csv", "#,name,FG,FG%\n7,A,9,.471\n"), "--stats", "fg%,#")
    assert list(cards("deck")[0]["stats"].values()) == [0.471, 7]


def test_new_beside_the_table_leaves_it_whole():
    assert run("new", ".", "--from", write("cards.csv", "name,x\nA,1\n")).status == 0
    assert (Path("cards.csv").read_text(), column(".", "x")) == ("name,x\nA,1\n", [1])


def test_a_lockup_table_is_not_called_print_only():
    result = run("new", "deck", "--from", CASES / "lockup/sample/cards.csv", "--game", "lockup", "--json")
    assert (result.status, result.found()) == (0, [])


@pytest.mark.parametrize("flags", [["--stats", "weight"], ["--game", "none"]])
def test_a_flag_that_a_decks_own_settings_overrule_is_refused(flags):
    assert run("new", "deck", "--from", "trumps", *flags).status == 2
    assert not Path("deck").exists()
