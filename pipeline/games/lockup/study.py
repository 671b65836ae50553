"""How Lockup is measured and tuned."""

from pipeline.deck.model import LoadedDeck
from pipeline.games.lockup.data import Roster
from pipeline.study.roster import RosterStudy


class LockupStudy(RosterStudy):
    def list_counts(self, deck: LoadedDeck) -> dict[str, dict[str, int]]:
        """Each wrestler's own cards. The shared pool is the same for all, so it stays."""
        roster = Roster(deck)
        lists: dict[str, dict[str, int]] = {wrestler.id: {} for wrestler in roster.wrestlers}
        for card in deck.cards:
            if card.id not in lists and (owner := roster.owner(card)):
                lists[owner][card.id] = card.count
        return lists


STUDY = LockupStudy(
    games=3600,
    strong_bot_share=0.04,
    lever="health",
    bots={
        "greedy": "Attacks the weakest in reach, reverses at the first chance, and pins when it can, with no plan.",
        "search": "Guesses at the hidden cards, and plays its defences, actions and holds out four turns ahead.",
    },
)
