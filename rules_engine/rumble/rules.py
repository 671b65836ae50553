"""The text of every rule. `rule` is what the publisher states, and `ruling` what we decided where it is silent."""

from rules_engine.core import Rule, Rules

# fmt: off
SINGLES = (
    Rule("S1", "Singles", "The deck",
        "A deck is one Superstar (hand size, value, ability, logo) and an Arsenal of exactly 60 cards. It may hold at "
        "most three of a title, any number of a Set-up card, and one of a Unique card, even if that is Set-up. Heel "
        "and Face do not mix. A card with a logo needs that Superstar. Up to ten Pre-match cards are kept apart from "
        "the Arsenal, under the same limits.",
        also=("deck building", "deck list", "copies", "how many cards", "deck size", "legal deck", "duplicates",
              "mix good and bad guys")),
    Rule("S2", "Singles", "Zones",
        "Each player has an Arsenal (hidden, but its count is public), a hand (hidden, with no limit), a Ring (played "
        "cards) and a Ringside (public discards).",
        "Deck lists are open. A Pre-match card is moved only by text that names its type, and then leaves the game.",
        also=("discard pile", "draw pile", "hand limit", "graveyard", "maximum hand size", "look through the discards",
              "count cards")),
    Rule("S3", "Singles", "Set-up",
        "Shuffle. Starting with the higher Superstar value, take turns to play Pre-match cards, five each at most. "
        "They go in stages: Venue (one in all), then Feud, Stipulation and Manager (one each a player), then the rest "
        "until all pass. Draw your hand size, and resolve end-of-pre-match effects. The higher value starts; a tie "
        "is settled at random.",
        also=("who goes first", "opening hand", "starting hand", "prematch", "mulligan", "setup")),
    Rule("S4", "Singles", "A turn",
        "Resolve start-of-turn effects. Draw one card, on the first turn too; failing to is harmless. Then play any "
        "number of maneuvers, actions and abilities. The turn ends by choice, or when one of your cards is reversed.",
        "It also ends after 100 cards and abilities, so that no loop runs without end.",
        also=("draw step", "infinite loop", "turn order", "draw a card each turn", "how many cards can I play",
              "end my turn", "pass")),
    Rule("S5", "Singles", "Fortitude",
        "Your Fortitude is the sum of the printed damage in your Ring. A card's cost is a threshold to meet, and is "
        "not spent.",
        also=("pay for a card", "afford", "gain fortitude", "use up")),
    Rule("S6", "Singles", "Maneuvers and damage",
        "A maneuver is a Strike, Grapple, Submission, High Risk or Finisher. Each point of damage overturns one card "
        "from the target's Arsenal to Ringside. Overturning by a card's text is not damage.",
        also=("attack", "manoeuvre", "flip cards", "mill", "take damage")),
    Rule("S7", "Singles", "Reversal from hand",
        "You may play a reversal of a matching kind, if you have enough Fortitude. The reversed card goes to Ringside "
        "unresolved. The reversal goes to your Ring, its text and damage apply, and the attacker's turn ends. A "
        "reversal cannot be reversed.",
        also=("counter", "block", "reversals deal damage", "counter a counter", "reverse a reversal")),
    Rule("S8", "Singles", "Reversal by overturning",
        "An overturned card that could reverse the card (by kind and Fortitude) does so. The rest of the damage is "
        "cancelled and the turn ends. The attacking card stays in its player's Ring. The reversal stays in "
        "Ringside, and its text and damage do not apply.",
        also=("reverse from the deck", "reverse from the arsenal", "flip a reversal", "turned over",
              "while taking damage")),
    Rule("S9", "Singles", "Stun",
        "If overturning stops a maneuver before its last point of damage, its player may draw up to its stun value.",
        also=("stun value", "stars", "extra cards")),
    Rule("S10", "Singles", "Actions and hybrids",
        "Actions are played on your own turn, and go to your Ring unless they say otherwise. A hybrid has two modes: "
        "its player picks one, and only that one counts while it is played.",
        "An action deals no damage. In your Ring, a hybrid has the text of the mode in which it was played.",
        also=("split card", "two halves", "both sides", "dual card")),
    Rule("S11", "Singles", "Activated card effects",
        "An activated card effect (ACE) is an optional ability of a card in your Ring. Its cost is paid first and is "
        "not refunded. Only a reversal that names ACEs stops it. A Superstar's ability is not an ACE.",
        "Reversing an ACE ends the turn, and leaves its card in your Ring.",
        also=("activate an ability",)),
    Rule("S12", "Singles", "Follow-ups",
        "A card that can only be played after another must be your very next card in that turn. Abilities in between "
        "do not break the link.",
        "A damage threshold there uses the modified damage.",
        ("combo", "chain", "only after", "lead-in")),
    Rule("S13", "Singles", "Permanent, RMS and costs",
        "A Permanent card leaves its Ring only by its own text. Other cards cannot change the numbers or text of an "
        "RMS (restricted modification) card. Mandatory text does as much as it can; an optional cost must be paid in "
        "full.",
        also=("stays in play", "remove from the ring")),
    Rule("S14", "Singles", "Pin and count-out",
        "You are pinned when you must overturn a card and cannot. You are counted out if your Arsenal is empty when "
        "any turn ends. If both players are, it is a draw.",
        also=("how to win", "pinfall", "run out of cards", "countout", "lose", "empty deck", "decked", "game over")),
    Rule("S15", "Singles", "Timing",
        "(1) Show the card and name its target. (2) Check its cost and requirements. (3) Apply its player's "
        "modifiers, (4) then the target's. (5) It may be reversed from hand. (6) It enters its player's Ring. "
        "(7) Success triggers fire, its player's first. (8) Its text resolves. (9) Damage is dealt a card at a "
        "time, and then after-damage triggers fire.",
        "A lasting modifier that a card sets up does not reach that card, which is past step 4. A maneuver that deals "
        "no damage has no step 9. A card that loses its text keeps its requirements, its traits and what it reverses.",
        also=("order of steps", "sequence", "blank text", "stack", "priority", "resolve first")),
)

MULTIPLAYER = (
    Rule("M1", "Multiplayer", "Opponents",
        "Everyone is your opponent unless stated otherwise.",
        "Seats may carry a team label. A team wins together.",
        ("tag team", "free for all")),
    Rule("M2", "Multiplayer", "Partners",
        "Maneuvers go against opponents only, never a partner.",
        "Text about an opponent never reaches a partner.",
        ("attack my partner", "teammate", "friendly fire")),
    Rule("M3", "Multiplayer", "Naming a target",
        "Name a maneuver's target in step 1.",
        "So too for an action with a target. Only the target can reverse a maneuver.",
        also=("who to attack", "who can block an attack")),
    Rule("M4", "Multiplayer", "A follow-up's target",
        "A follow-up has the same target as the card before it, even when an effect lifts its “only after” text.",
        "After a card with no target, any target will do. If that target is out, the follow-up is illegal.",
        ("switch targets", "change target")),
    Rule("M5", "Multiplayer", "Reactions",
        "An effect that reacts to an opponent's card fires only when that card names you.",
        "A card with no target fires none.",
        ("trigger",)),
    Rule("M6", "Multiplayer", "Falls",
        "Agree beforehand: the first fall wins, or the pinned are eliminated.",
        "Unless agreed, it is elimination. A count-out is a fall. The fall goes to whoever caused it, else to "
        "the last opponent who targeted that player; with neither, that player is out and play goes on.",
        ("how to win", "one fall", "sudden death")),
    Rule("M7", "Multiplayer", "Keeping Fortitude",
        "You keep Fortitude whoever it was gained against.",
        "It still falls when cards leave your Ring.",
        also=("lose fortitude",)),
    Rule("M8", "Multiplayer", "An eliminated player's cards",
        "An eliminated player's cards all leave the game, Permanent ones too.",
        "Their effects end and nothing triggers. If it was their turn, it ends.",
        also=("knocked out", "after I am out", "cards in play")),
    Rule("M9", "Multiplayer", "Who starts",
        "The highest Superstar value starts, and play goes clockwise.",
        "Ties are settled at random.",
        ("who goes first", "turn order")),
    Rule("M10", "Multiplayer", "Reversing an action",
        "Anyone may reverse an action or ACE. Ask clockwise from its player's left. Whoever does, the order of play "
        "stays.",
        "Every other player still in is asked once, partners too, until one reverses.",
        ("who can reverse",)),
    Rule("M11", "Multiplayer", "The next turn",
        "The player on the left takes the next turn.",
        "Skip those who are out.",
        also=("who goes next", "turn order", "direction of play")),
    Rule("M12", "Multiplayer", "Revealed hands",
        "A revealed hand is shown only to the effect's controller.",
        "What it makes them discard is public.",
        also=("look at a hand", "show my hand", "peek", "see my hand")),
    Rule("M13", "Multiplayer", "Whom an effect hits",
        "An effect that needs a choice hits one chosen player; one that needs none hits all.",
        "“All” is everyone whom the text can name, clockwise: text about an opponent hits each opponent. A choice by "
        "either side about the opponent counts; paying an optional cost does not. A card that says whom it hits, such "
        "as the target, hits just them.",
        also=("scope", "affects everyone", "all opponents", "one opponent", "everybody")),
)

BATTLE_ROYAL = (
    Rule("B1", "Battle Royal", "The format",
        "The multiplayer rules apply, with these.",
        "The format is always elimination, and there are no teams.",
        also=("battle royale", "teams", "alliances")),
    Rule("B2", "Battle Royal", "Going out",
        "The last one standing wins. A player is out the moment their Arsenal is empty, or when a throw-out card "
        "succeeds against them. There are no count-outs, not even by card text.",
        "Check after every card that moves, draws included; going out comes before a reversal on the last card. "
        "Throw-out is a trait. The card keeps its cost and prerequisite, and takes effect in step 8. On a hybrid, "
        "the trait belongs to one mode. An effect that has begun runs to its end, and if it empties every Arsenal "
        "left, it is a draw.",
        ("over the top rope", "throw opponent out of the ring", "thrown out", "toss out", "eliminate", "how to win",
         "run out of cards", "last man standing")),
    Rule("B3", "Battle Royal", "Shared Fortitude",
        "For maneuvers, Fortitude is shared by all. Reversals and actions need your own.",
        "Shared is the sum over those now wrestling, or the largest if the table so agrees. A hybrid follows its "
        "mode. ACEs and overturned reversals use your own.",
        also=("pooled", "communal", "add up fortitude", "use other players' fortitude", "total")),
    Rule("B4", "Battle Royal", "Pre-match cards",
        "Each player may put one Pre-match card into play, plus any with their own logo that are not a Stipulation, "
        "Venue or PPV. All enter at once and are not “played”, so effects on Pre-match slots do nothing.",
        "They are chosen in secret. Lasting and end-of-pre-match effects work, clockwise from the highest value, who "
        "also keeps the Venue if there are two.",
        ("prematch",)),
    Rule("B5", "Battle Royal", "The reward",
        "The opponent who caused an elimination (or else the last to play a card targeting that player) may shuffle "
        "up to 3 Ring cards and up to 10 Ringside cards into their Arsenal, and draw up to 3.",
        "In that order, each optional, once the current card has resolved. Permanent and Pre-match cards stay. A "
        "reversal targets nobody here. With no such player still in, nobody gets it.",
        also=("bonus for eliminating", "bounty", "heal", "prize", "what do I get", "for knocking out")),
    Rule("B6", "Battle Royal", "Reversals deal no damage",
        "Reversals deal no damage, RMS ones included. They still add Fortitude.",
        "No bonus raises it. Overturning by text still works."),
)

ROYAL_RUMBLE = (
    Rule("R1", "Royal Rumble", "The format",
        "Battle Royal rules apply, with these.",
        "Nobody wins while entrants wait. Up to 30 take part.",
        also=("how many players", "last two", "win early", "how many entrants")),
    Rule("R2", "Royal Rumble", "The first two",
        "Two Superstars, chosen at random, start the match.",
        "Shuffle the whole entry order once. M9 picks the first turn.",
        also=("draw numbers", "order of entry", "who starts")),
    Rule("R3", "Royal Rumble", "Entrants",
        "Every fourth turn another enters, to the left of the player whose turn just ended.",
        "That is after turns 4, 8, 12 and so on, so the entrant plays next. They place Pre-match cards, draw their "
        "hand, and have no Fortitude of their own. Those waiting cannot be touched. With fewer than two wrestling, "
        "the next enters at once and the count restarts: four whole turns pass before another.",
        also=("countdown", "buzzer", "new player joins", "next entrant", "how often", "where to sit", "come in")),
    Rule("R4", "Royal Rumble", "A cap on the seats",
        "The table may have a cap. A late entrant waits for an elimination and takes that seat.",
        "The cap is at least 2. Those overdue queue in order, and enter at the end of the turn that freed a seat. "
        "The count runs on.",
        also=("ring is full", "table is full", "not enough seats", "limit", "no room", "queue")),
)

# fmt: on

RULES = Rules((*SINGLES, *MULTIPLAYER, *BATTLE_ROYAL, *ROYAL_RUMBLE))
