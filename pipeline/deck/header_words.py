"""The usual headers of card tables, in the main European languages (model-translated). The likelier come first."""

from pipeline.read.header_row import fold, unaccented


def plain_word(header: str) -> str:
    """A header as the lists here hold it: folded, and without accents, which people often leave off."""
    return unaccented(fold(header))


def _words(listed: str) -> tuple[str, ...]:
    return tuple(map(plain_word, listed.split(",")))


NAME = _words(
    "card name, names, full name, kartenname, nom de la carte, nom de carte, nombre de la carta, nombre de carta,"
    "nome da carta, nome della carta, nome carta, kaartnaam, nazwa karty, title, card title, card, character, nom,"
    "nombre, nome, naam, namn, navn, nimi, nazwa, název, név, имя, название, назва, όνομα, 名前, titel, titre, título,"
    "titolo, tytuł, bezeichnung, karte, carte, carta, kaart, karta, kort"
)
CARD = _words("card, karte, carte, carta, kaart, karta, kort")  # of those, the ones that may head its number instead
# Part of a header, which speaks for its column when none is headed as above.
NAMING = _words(
    "name, nom, nombre, nome, naam, title, titel, model, modell, modèle, modelo, species, player, country, item"
)
QUESTION = _words("question, prompt, frage, pregunta, pergunta, domanda, vraag")  # names the card, if it comes first
COUNT = _words(
    "qty, quantity, copies, number of copies, no of copies, num copies, card count, number of cards, no of cards,"
    "num cards, anzahl, anz, kartenanzahl, anzahl karten, stück, stückzahl, menge, exemplare, kopien, quantité, qté,"
    "exemplaires, nb exemplaires, nombre d'exemplaires, nb de cartes, nombre de cartes, cantidad, cant, copias,"
    "ejemplares, número de copias, quantidade, qtd, qtde, quant, quantità, qtà, copie, aantal, antal, antall, määrä,"
    "ilość, liczba kopii, počet, darab, количество, кількість, ποσότητα"
)
PERHAPS_COUNT = _words("amount, number, num, nb, nbr, nombre, liczba, frequency, häufigkeit")  # or a card's number
RULES = _words(
    "rules, rules text, rule, card text, effect, effects, effect text, ability, abilities, ability text, action, body,"
    "effekt, effekte, kartentext, regeltext, regel, regeln, fähigkeit, wirkung, aktion, effet, effets, règle, règles,"
    "capacité, pouvoir, efecto, efectos, regla, reglas, habilidad, acción, efeito, efeitos, regra, regras, habilidade,"
    "ação, effetto, regole, abilità, regels, efekt, zdolność, эффект"
)
TEXT = (
    *_words("texte, texto, testo, tekst, teksti, текст"),
    *RULES,
    *_words(
        "description, desc, beschreibung, descripción, descrição, descrizione, beschrijving, omschrijving, beskrivning,"
        "beskrivelse, kuvaus, opis, popis, leírás, описание, flavour, flavor, flavour text, flavor text, bio, fact"
    ),
)
REMARKS = _words(  # the designer's own, and not the card's text
    "notes, note, comment, comments, remarks, todo, design notes, notiz, notizen, kommentar, anmerkung, bemerkung,"
    "remarque, remarques, commentaire, commentaires, notas, nota, comentario, comentarios, observações, obs, source"
)
ASIDE = _words(  # names of sheets that hold no cards
    "readme, about, instructions, help, cover, index, summary, overview, totals, stats, statistics, analysis, balance,"
    "pivot, changelog, changes, history, ideas, playtests, playtest, feedback, settings, config, lookup, lists,"
    "legend, glossary, keywords, sources, template, old, archive, decklists, partnerships, übersicht, statistik,"
    "anleitung, résumé, statistiques, resumen, estadísticas, resumo, estatísticas"
)
COST = _words(
    "cost, costs, mana, mana cost, cmc, energy cost, kosten, manakosten, coût, coûts, coste, costo, custo, kostnad,"
    "koszt, стоимость"
)
TYPE = _words(
    "type, card type, kind, category, typ, kartentyp, kategorie, catégorie, tipo, categoría, soort, rodzaj, тип"
)
SERIAL = _words(
    "no, nr, num, number, row, n, nº, nummer, lfd nr, kartennummer, karten nr, numéro, numer, číslo, номер, code,"
    "código, codice, kod, ref, sku, rowid, card no, card number, pokedex no, pokedex number, serial no, serial number,"
    "zip, phone, isbn, focus"
)
CARD_NUMBER = _words(
    "card number, card no, card nr, collector number, number, no, nr, num, nº, nummer, kartennummer, karten nr, numéro,"
    "numéro de carte, número de carta, número da carta, numer, číslo, номер"
)
PICTURE = _words(
    "artwork, illustration, portrait, bild, foto, imagen, ilustración, imagem, ilustração, immagine, afbeelding, obraz"
)
SET = _words(
    "set, set mark, set code, set symbol, expansion, erweiterung, extension, expansión, expansão, espansione,"
    "uitbreiding, dodatek"
)
ARTIST = _words(
    "artist, illustrator, art by, illustrated by, art credit, credit, photographer, photo by, photo credit, künstler,"
    "künstlerin, illustratorin, zeichner, fotograf, artiste, illustrateur, illustratrice, photographe, artista,"
    "ilustrador, ilustradora, fotógrafo, illustratore, tekenaar, художник, illustration, illustrationen, ilustración,"
    "ilustração, zeichnung, bildnachweis"
)
ALL = frozenset((*NAME, *COUNT, *TEXT, *COST, *TYPE))
