"""One folder prints every edition: its columns, settings, numbers, hyphens and file of words, read from real PDFs."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import deckwright
from pipeline.deck.words import read_words
from pipeline.diagnostics import Report
from pipeline.games import GAMES
from pipeline.jobs.open import open_deck
from pipeline.languages import NamedLanguage, bundled_words, english_words
from rules_engine.core import Catalog
from rules_engine.core.messages import SLOT
from tests.helpers import PRINT_ONLY, ROOT, build, deck, run, texts, validate, write

TOOLS = "name,kind,text,name_es,kind_es,Text (es)\nSpanner,tool,Take a coin.,Llave,útil,Toma una moneda.\n"
TOOLS += "Nail,scrap,Bent.,Clavo,chatarra,\n"
TRUMPS = 'format = 1\ngame = "trumps"\n'


def text_of(typed, more=""):
    return f'[[front]]\ntype = "text"\ntext = "{typed}"\n{more}\n'


def printed(source, *flags):
    shutil.rmtree("out", ignore_errors=True)
    build(source, "--as", "sheets", *flags)
    return " ".join(" ".join(texts("out/sheets.pdf")).split())


def test_a_translated_column_replaces_its_own_and_a_blank_cell_falls_back():
    source = deck(TOOLS, PRINT_ONLY + 'layout = "prototype"\n[languages.es]\nlabels.kind = "Clase"\n')
    english, spanish = printed(source), printed(source, "--language", "es")
    assert "Take a coin." in english
    assert not [word for word in ("Llave", "moneda", "útil") if word in english]
    assert not [word for word in ("Llave", "Toma una moneda.", "útil", "Bent.") if word not in spanish]
    assert not [word for word in ("Spanner", "coin", "tool", "kind") if word.lower() in spanish.lower()]
    [blank] = build(source, "--language", "es").found("untranslated")
    assert (blank["file"], blank["row"], blank["column"]) == ("cards.csv", 3, "text_es")
    assert validate(source).warnings == ["untranslated"]


def test_ids_and_conditions_are_the_same_in_every_edition():
    source = deck(TOOLS, layout=text_of("{{ card.name }} {{ 'yes' if card.kind == 'tool' else 'no' }}"))
    assert printed(source, "--language", "es").startswith("Llave yes Clavo no")
    for narrowing in (("--where", "card.kind == 'scrap'"), ("--only", "Nail"), ("--only", "Clavo")):
        assert "Llave" not in printed(source, "--language", "es", *narrowing)
    exported = run("export", source, "--language", "es").json["cards"]
    assert [(card["id"], card["name"]) for card in exported] == [("spanner", "Llave"), ("nail", "Clavo")]


def test_every_edition_draws_the_same_art_on_its_back():
    settings = PRINT_ONLY + 'title = "Yard"\n[languages.es]\ntitle = "Patio"\n'
    source = deck(TOOLS, settings, layout=text_of("{{ deck.title }} {{ deck.seed }}"))
    assert printed(source, "--language", "es").startswith("Patio Yard")
    layouts = " ".join(path.read_text(encoding="utf-8") for path in (ROOT / "templates/layouts").glob("*.toml"))
    assert set(re.findall(r'seed = "\{\{ (deck\.\w+)', layouts)) == {"deck.seed"}


def test_an_edition_has_its_own_title_rulebook_and_folder():
    settings = 'title = "Yard"\nrulebook = "EN.md"\n[languages.es]\ntitle = "Patio"\nrulebook = "ES.md"\n'
    source = deck(TOOLS, PRINT_ONLY + settings)
    write("deck/EN.md", "Play {{ cards['spanner'].name }}.")
    write("deck/ES.md", "Juega {{ cards['spanner'].name }}.")
    for flags in ((), ("--language", "es")):
        assert run("build", source, "--as", "rules", *flags).status == 0
    assert "Play Spanner." in texts("output/deck/rules.pdf")[0]
    assert all(each in texts("output/deck-es/rules.pdf")[0] for each in ("Patio", "Juega Llave."))
    write("deck/ES.md", "{{ cards['llave'].name }}")
    assert [code for code, *_ in validate(source).errors] == ["unknown-card"]


@pytest.mark.parametrize(
    ("code", "large", "small"),
    [
        ("en", "12,000", "1.5"),
        ("de", "12.000", "1,5"),
        ("fr", "12 000", "1,5"),
        ("pt-BR", "12.000", "1,5"),
        ("de-CH", "12’000", "1.5"),
    ],
)
def test_numbers_follow_the_language(code, large, small):
    rows = "name,range,pace\nAnn,12000,1.5\nBea,13000,2.5\n"
    for settings, flags in ((f'language = "{code}"\n', ()), ("", ("--language", code))):
        page = printed(deck(rows, TRUMPS + settings), *flags).replace("'", "’")
        assert large in page
        assert small in page


def test_a_declared_number_and_a_worked_one_follow_it_too():
    layout = text_of("{{ card.cost }} / {{ number(card.cost * 10000) }} / {{ number(1 / 3, 2) }}")
    source = deck("name,cost\nAnn,2.5\n", PRINT_ONLY + '[fields.cost]\ntype = "number"\n', layout)
    assert printed(source, "--language", "de").startswith("2,5 / 25.000 / 0,33")


def test_a_converted_stat_keeps_its_winner():
    settings = '[stats.weight]\nunit = "lb"\n[languages.es]\nstats.weight.unit = "kg"\n'
    page = printed(deck("name,weight\nAnn,150\nBea,151\n", TRUMPS + settings), "--language", "es")
    assert "68,0" in page
    assert "68,5" in page
    assert "lb" not in page


def test_lists_and_plurals_follow_the_language():
    words = Catalog("test", {"cards": "{n:# card|# cards}"})
    polish = NamedLanguage({"test.cards": "{n:# karta|# karty|# kart}"}, "pl")
    assert [polish.say(words("cards", n=n)) for n in (1, 22, 5)] == ["1 karta", "22 karty", "5 kart"]
    assert NamedLanguage({"test.cards": "{n:# carte|# cartes}"}, "fr").say(words("cards", n=0)) == "0 carte"
    assert NamedLanguage({}, "de").say(["A", "B", "C"]) == "A, B und C"
    assert NamedLanguage({}, "es").say(["Ana", "Inés"]) == "Ana e Inés"


def test_a_long_word_is_hyphenated_by_its_language():
    rows, box = "name\nDonaudampfschifffahrt\n", "box = [4, 4, 24, 40]\nsize = 12\nmin_size = 12\n"
    source = deck(rows, layout=text_of("{{ card.name }}", box))
    assert build(source, "--as", "sheets").warnings == ["broken-word"]
    assert build(source, "--as", "sheets", "--language", "de").warnings == []
    assert texts("out/sheets.pdf")[0].startswith(("Donaudampf-", "Donau-", "Donaudampf\ufffe", "Donau\ufffe"))
    source = deck(rows, layout=text_of("{{ card.name }}", box + "hyphenate = false"))
    assert build(source, "--as", "sheets", "--language", "de").warnings == ["broken-word"]


def test_one_file_adds_a_language():
    source = deck("name,name_it,pace\nAnn,Anna,1\nBea,Bice,2\n", TRUMPS)
    kinds = ("--as", "sheets,box,calibration", "--extras", "--language", "it")
    assert build(source, *kinds).warnings == ["stays-english"]
    [name] = run("language", source, "it", "--json").json["files"]
    lines = Path(name).read_text("utf-8").splitlines()
    for index, line in enumerate(lines):
        if line.endswith('= ""'):
            lines[index] = line.removesuffix('""') + '"§' + lines[index - 1].removeprefix('# "')
    write(name, "\n".join(lines))
    assert build(source, *kinds).warnings == []
    assert "§glue" in texts("out/box.pdf")[0]
    assert run("language", source, "it").status == 1  # it would replace the translator's work


def test_any_english_word_can_be_overridden():
    source = deck("name,pace\nAnn,1\nBea,2\n", TRUMPS + '[stats.pace]\nbest = "low"\n')
    run("language", source, "en")
    path = Path("deck/languages/en.toml")
    assert tomllib.loads(path.read_text("utf-8"))["emblem"]["lower_wins"] == "lower wins"
    write(path, path.read_text("utf-8").replace('"lower wins"', '"less is more"'))
    assert "less is more" in printed(source)
    assert deckwright.load(source).build("api", "sheets", language="en")["diagnostics"] == []


@pytest.mark.parametrize(
    ("words", "code", "hint"),
    [
        ('[box]\nglu = "colla"', "unknown-setting", "box.glue"),
        ("[box]\nglue = 3", "bad-setting", "quotes"),
        ('[common]\ncards = "{cuont} carte"', "bad-setting", "{count}"),
        ('[common]\ncards = "{count carte"', "bad-setting", "{count:"),
        ('[common]\ncards = "{count:# carta/# carte}"', "bad-setting", "|"),
    ],
)
def test_a_faulty_entry_is_named(words, code, hint):
    source = deck("name\nAnn\n")
    write("deck/languages/it.toml", f"format = 1\n{words}")
    [error] = validate(source).found(severity="error")
    assert (error["code"], error["file"], error["row"]) == (code, "languages/it.toml", 3)
    assert hint in error["hint"]


@pytest.mark.parametrize(
    ("words", "warnings"),
    [
        ('[lockup.text]\nspecial = "Infliggi danni."', ["lost-slot"]),
        ('[common]\ncards = "{count:carta|carte}"', ["lost-slot"]),
        ('[lockup.text]\nspecial = "Infliggi danni.{damage:|}"', []),
        ('[rumble_example]\nlands = "**Subisce** *subito* {count}."', []),
        ('[lockup_book]\nneed = "Cosa **serve"', ["bad-markup"]),
        ('[lockup_book]\nneed = "**Cosa ** serve"', ["bad-markup"]),
        ('[lockup_book]\nneed = "**Cosa *mai* serve**, 2 * 3 e note*"', []),
        ('[lockup_rules]\nL1_rule = "**Tutti** sul ring."', ["bad-markup"]),
    ],
)
def test_an_entry_that_will_not_print_as_meant_is_warned_of(words, warnings):
    game = "rumble" if "rumble" in words else "lockup"
    run("new", "deck", "--game", game)
    write("deck/languages/en.toml", f"format = 1\n{words}")
    assert [(each["code"], each["row"]) for each in validate("deck").found(severity="warning")] == [
        (code, 3) for code in warnings
    ]


@pytest.mark.parametrize("code", ["en", "es", "de", "fr", "pt"])
@pytest.mark.parametrize("game", ["trumps", "lockup", "rumble", "kuhn"])
def test_a_file_of_words_as_it_is_written_out_has_no_slip(game, code):
    run("new", "deck", "--game", game)
    run("language", "deck", code)
    read_words(open_deck("deck"), code, report := Report())
    assert list(report) == []


def test_a_quote_inside_an_entry_is_explained():
    source = deck("name\nAnn\n")
    write("deck/languages/it.toml", 'format = 1\n[box]\nglue = "la "colla" qui"')
    assert '\\"' in validate(source).found("bad-toml")[0]["hint"]


def test_a_word_of_ours_that_overflows_blames_no_column():
    run("new", "deck", "--game", "lockup")
    write("deck/languages/en.toml", f'[lockup_print]\nstrike = "{"COLPO " * 30}"')
    [found] = build("deck", "--as", "sheets", "--only", "jab").found("text-overflow")
    assert "type_look" not in str(found)


def test_a_newer_file_of_words_is_refused():
    source = deck("name\nAnn\n")
    write("deck/languages/it.toml", "format = 2")
    assert [code for code, *_ in validate(source).errors] == ["newer-format"]


def test_an_unknown_language_is_refused_with_its_code():
    [error] = validate(deck("name\nAnn\n", PRINT_ONLY + 'language = "German"')).found("bad-setting")
    assert error["hint"] == 'did you mean "de"?'
    assert run("build", "trumps", "--language", "xx").status == 2


@pytest.mark.parametrize("game", ["lockup", "rumble", "lockup-editable"])
def test_what_stays_english_gets_one_warning(game):
    shutil.copytree(ROOT / "card_data/starters" / game, "deck")
    head, *rows = Path("deck/cards.csv").read_text("utf-8").splitlines()
    write("deck/cards.csv", "\n".join([f"name_es,{head}", *(f"Carta {n},{row}" for n, row in enumerate(rows))]))
    assert build("deck", "--as", "sheets,rules", "--language", "es").warnings.count("stays-english") == 1
    assert "carta 1" in " ".join(texts("out/sheets.pdf")).lower()


def test_a_sentence_that_stays_english_keeps_its_own_and():
    said = Catalog("game", {"dice": "Her {dice} count."})("dice", dice=[1, 3])
    assert NamedLanguage(code="es").say(said) == "Her 1 and 3 count."
    assert NamedLanguage({"game.dice": "Saca {dice}."}, "es").say(said) == "Saca 1 y 3."
    assert NamedLanguage({"common.and": "{most:, } & {last}"}, "en").say(said) == "Her 1 & 3 count."


SHIPPED = ["es", "de", "fr", "pt"]
SAID_IN_ENGLISH = re.compile(r"\b(the|and|with|your|wins|Player|Example|cards?|Ruling|You)\b")


@pytest.mark.parametrize("code", SHIPPED)
def test_a_shipped_language_has_all_that_trumps_and_the_frame_print(code):
    def marks(text):
        return {slot[1] for slot in SLOT.finditer(text)}, text.count("*")

    elsewhere = ("lockup", "rumble", "rules.", "common.and", "common.as_typed", "common.copies")  # Babel has "and"
    english = english_words(tuple(GAMES.values()))
    wanted = {key: marks(text) for key, text in english.items() if not key.startswith(elsewhere)}
    assert {key: marks(text) for key, text in bundled_words(code).items()} == wanted


@pytest.mark.parametrize("code", SHIPPED)
def test_trumps_prints_with_no_english_and_no_flaw(code):
    shutil.copytree(ROOT / "card_data/starters/trumps", "deck")
    write(
        "deck/cards.csv", "name,weight,height,matches,reign_days\nA*a,150,66,12000,1\nB*b,160,67,9,1\nCc,170,68,8,2\n"
    )
    write("deck/partnerships.csv", "group,members\nGg,A*a;B*b\n")
    write("deck/deck.toml", TRUMPS + 'title = "Tt"\npartnerships = "partnerships.csv"\n[stats.matches]\nbest = "low"\n')
    kinds = ("duplex", "box", "rules", "leaflet", "calibration")
    assert build("deck", "--as", ",".join(kinds), "--extras", "--language", code).found(severity="warning") == []
    pages = {kind: " ".join(" ".join(texts(f"out/{kind}.pdf")).split()) for kind in kinds}
    assert not SAID_IN_ENGLISH.findall(" ".join(pages.values()))
    words = bundled_words(code)
    for key in ("trumps_book.example_steal", "trumps_rules.T22_title", "trumps_print.how_to_play", "stat.matches"):
        assert " ".join(words[key].split()) in pages["rules"]
    assert "A*a" in pages["rules"]
    assert "**" not in pages["rules"]


def test_the_bundled_trumps_has_a_whole_spanish_edition():
    assert build("trumps", "--as", "sheets,box,rules", "--language", "es").found() == []
    pages = " ".join(" ".join(texts(f"out/{kind}.pdf")) for kind in ("sheets", "box", "rules"))
    assert not SAID_IN_ENGLISH.findall(pages)
    assert not [each for each in ("Reinas del ring", "80 kg", "1,63 m", "La Fundición") if each not in pages]


def test_the_frame_of_a_rules_files_book_is_translated():
    assert not build("kuhn", "--as", "rules", "--language", "de").found("stays-english")
    book = " ".join(texts("out/rules.pdf"))
    assert "Ana fängt an" in book
    assert not [each for each in ("Ein Spiel für 2 Personen.", "Spielmaterial", "So wird gespielt") if each not in book]


def test_a_decks_words_in_a_rulebook_are_text_but_for_their_stars():
    source = deck("name,pace\nAnn,1\nBea,2\n", TRUMPS)
    write("deck/languages/en.toml", '[trumps_book]\ndraws_text = "**Ties** ![x](block:0) <b>"')
    build(source, "--as", "rules")
    assert "Ties ![x](block:0) <b>" in " ".join(texts("out/rules.pdf"))


@pytest.mark.parametrize(
    ("table", "values", "warnings"),
    [
        ("Name;Preis\nA;12.000\nB;13.500\n", [12000, 13500], []),
        ("Name;Preis\nA;1,250\nB;3,500\n", [1.25, 3.5], []),
        ('Name,Preis\nA,"1,250"\nB,"3,500"\n', [1.25, 3.5], ["ambiguous-number"]),
        ("Name,Preis\nA,1.250\nB,3.5\n", [1.25, 3.5], []),
    ],
)
def test_a_doubtful_number_is_read_as_the_decks_language_writes(table, values, warnings):
    source = deck(table, TRUMPS + 'language = "de"')
    assert [card["stats"]["preis"] for card in run("export", source).json["cards"]] == values
    assert validate(source).warnings == warnings


def test_figures_that_are_no_stats_follow_the_language_on_cards_and_in_the_rulebook():
    source = deck("name,cost\nAnn,12000\nBea,1.5\n", PRINT_ONLY + 'layout = "prototype"\nrulebook = "R.md"')
    write("deck/R.md", "{{ cards['ann'].cost }} / {{ cards['bea'].cost * 3 }}")
    assert printed(source).startswith("Ann Cost 12000 Bea Cost 1.5")
    assert printed(source, "--language", "de").startswith("Ann Cost 12.000 Bea Cost 1,5")
    assert "Ann" not in printed(source, "--language", "de", "--where", "card.cost < 13")
    build(source, "--as", "rules", "--language", "de")
    assert "12.000 / 4,5" in texts("out/rules.pdf")[0]


def test_a_rulebook_hyphenates_a_word_that_is_wider_than_its_page():
    source = deck("name\nAnn\n", PRINT_ONLY + 'language = "de"\nrulebook = "R.md"')
    write("deck/R.md", "# Donaudampfschifffahrtsgesellschaftskapitänsmützenverordnung")
    build(source, "--as", "rules")
    assert re.search("[-\ufffe]", texts("out/rules.pdf")[0])


def test_an_edition_builds_under_an_ascii_locale():
    source = deck("name\nAnn\n", PRINT_ONLY + 'title = "Größe"')
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONPATH": str(ROOT)}
    code = f"import deckwright; deckwright.load({str(source)!r}).build('out', 'box', language='de')"
    subprocess.run([sys.executable, "-c", code], env=ascii_only, check=True)
    assert "Größe" in texts("out/box.pdf")[0]
