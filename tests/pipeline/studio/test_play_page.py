"""The Play page, in a browser."""

import re

from playwright.sync_api import expect

from tests.helpers import deck, run, write

DUEL = """seats(3)
deck = pile("hidden")
spent = pile("open")
player.hand = pile("owner")
hands = option(2)

def game():
    move(box, deck)
    shuffle(deck)
    for p in players:
        deal(deck, p.hand, hands)
    for p in players:
        "Play a <b>card</b>."
        move(choose(p, p.hand), spent)
    "Name the winner."
    win(choose(players[0], players))
"""
CARDS = "name\n" + "".join(f"<i>Card</i> {letter}\n" for letter in "ABCDEFGHI")


def duel():
    write("deck/game.rules", DUEL)
    return deck(CARDS, 'format = 1\nrules = "game.rules"\n')


def start(page, *players):
    page.fill("#count", str(len(players)))
    page.fill("#seed", "1")
    for seat, player in enumerate(players):
        page.select_option(f"#player-{seat}", player)
    page.click("#start")
    page.select_option("#pace", "0")


def test_a_game_against_bots_by_mouse_from_its_options_to_its_record(visit):
    page = visit(duel(), "/play")
    page.get_by_label("hands", exact=True).fill("many")
    page.click("#start")
    expect(page.locator(".toast")).to_contain_text("must be a whole number")
    page.get_by_label("hands", exact=True).fill("3")
    start(page, "human", "random", "random")
    expect(hand := page.locator(".held .card")).to_have_count(3)
    page.click("#hint")
    expect(page.locator(".card.hinted")).to_have_count(1)
    name = hand.first.get_attribute("aria-label")
    hand.first.dblclick()  # which is one move
    expect(page.locator(".seat.target")).to_have_count(3)
    expect(line := page.locator("#log li", has_text=name).last).to_contain_text("spent")
    line.locator(".cite").click()
    expect(page.locator(".rules .cited")).to_contain_text("Play a <b>card</b>.")
    page.keyboard.press("Escape")
    page.click("#save")
    expect(page.locator(".toast")).to_contain_text("game-1.json")
    page.click("#undo")
    expect(hand).to_have_count(3)

    page.click("#new")
    page.get_by_role("button", name="Go on").click()
    expect(hand).to_have_count(2)
    write("deck/cards.csv", CARDS + "One more\n")
    expect(page.locator(".outdated")).to_be_visible()
    page.locator(".seat[aria-label='Player 3'] small").click()
    expect(page.locator("#prompt h2")).to_contain_text("Won by Player 3")
    with page.expect_download() as saved:
        page.click("#download")
    assert saved.value.suggested_filename == "deck-game.json"
    assert "Won by Player 3" in run("replay", saved.value.path()).out


def test_people_pass_a_phone_and_play_by_keyboard_and_no_other_front_is_fetched(visit):
    page, fetched = visit(duel(), "/play"), set()
    page.set_viewport_size({"width": 390, "height": 760})
    fronts = {each.front.digest: each.name for each in page.served.studio.live.view.cards}
    page.on("request", lambda request: fetched.update(name for key, name in fronts.items() if key in request.url))
    start(page, "human", "human", "human")
    hands = set()
    for seat in (1, 2):
        expect(page.locator("#prompt h2")).to_have_text(f"Pass the screen to Player {seat}")
        expect(page.locator(".held")).to_have_count(0)
        assert fetched == hands
        page.press("#sit", "Enter")
        expect(hand := page.locator(".held .card")).to_have_count(2)
        expect(hand.last).to_be_in_viewport(ratio=1)
        page.wait_for_function("() => [...document.querySelectorAll('.held img')].every((each) => each.naturalWidth)")
        hands |= {card.get_attribute("aria-label") for card in hand.all()}
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        page.keyboard.press("ArrowLeft")
        expect(hand.last).to_be_focused()
        page.keyboard.press("Enter")
    expect(page.locator("#sit")).to_be_focused()
    page.keyboard.press("u")
    expect(page.locator("#prompt h2")).to_have_text("Pass the screen to Player 2")


def test_a_card_and_then_a_seat_make_an_attack_and_a_bundled_game_stops_for_its_record(visit):
    page = visit("lockup", "/play")
    start(page, "human", "random", "random")
    for _ in range(20):
        page.wait_for_selector("body:not([aria-busy]) .choice")
        if page.locator(".seat.target").count() > 1:
            break
        page.locator(".choice").first.click()
    card = page.locator(".held .card[aria-pressed]").last
    card.click()
    expect(page.locator(".choice")).to_have_count(2)
    name = (target := page.locator(".rivals button.name").last).inner_text()
    target.click()
    expect(page.locator("#log .fresh").first).to_contain_text(name)
    page.click("#save")
    with page.expect_download() as saved:
        page.get_by_role("button", name="Stop and download").click()
    assert "The record stops" in run("replay", saved.value.path()).out


def test_a_deck_with_no_rules_gets_a_plain_table(visit):
    page = visit(deck(CARDS), "/play")
    expect(page.locator("#lay")).to_be_visible()
    expect(page.locator("#start")).to_have_count(0)
    page.click("#lay")

    def after(button, *sizes):
        page.locator("#prompt").get_by_role("button", name=button, exact=True).click()
        expect(page.locator("#felt .label b")).to_have_text([str(size) for size in sizes])

    page.click("#pile-0-top")
    page.fill("#deal-count", "2")
    after("Deal", 2, 5, 0, 0, 2)  # the other hand, the deck, the discards, in play, and the open hand
    after("Draw", 2, 4, 0, 0, 3)
    after("Turn over", 2, 4, 0, 0, 3)
    expect(page.locator("#prompt h2")).to_contain_text("<i>Card</i>")
    after("Shuffle", 2, 4, 0, 0, 3)
    expect(page.locator("#prompt h2")).to_have_text("A card of Deck")
    after("A new pile", 2, 3, 0, 0, 1, 3)
    page.locator(".held .card").first.drag_to(page.get_by_role("group", name="Discards"))
    expect(page.locator("#pile-1-top")).to_have_attribute("aria-label", re.compile("Card"))
    page.click("#undo")
    expect(page.locator(".held .card")).to_have_count(3)
    page.click("#look-3")
    expect(page.locator(".card[aria-label*=Card]:not([aria-label*=down])")).to_have_count(0)


def test_a_variable_that_holds_a_long_list_is_folded(visit):
    source = duel()
    write(
        "deck/game.rules", DUEL.replace("def game():", "names = []\n\ndef game():\n    names = [c.name for c in box]")
    )
    start(page := visit(source, "/play"), "human", "random", "random")
    expect(counter := page.locator(".counters details")).not_to_contain_text("Card</i> I", use_inner_text=True)
    counter.locator("summary").press("Enter")
    expect(counter).to_contain_text("Card</i> I", use_inner_text=True)
