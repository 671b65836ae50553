// What the server tells the Play page. It never holds a card that the person at the screen may not see.

/**
 * @typedef {object} Face one side of a card. A back has no name, and a card that is not printed has no picture.
 * @property {string} [id]
 * @property {string} [name]
 * @property {string} [about] its numbers and text
 * @property {string} [picture]
 * @property {string} [style] its measures and outline, as CSS variables
 * @property {number} [order] its place in the deck's table
 * @property {boolean} [isUp] on a plain table: everyone sees it
 */

/**
 * @typedef {object} Pile
 * @property {string} label
 * @property {number | null} seat
 * @property {number} size
 * @property {boolean} isHand
 * @property {boolean} isListed all of its cards matter, and not only the top one
 * @property {Face} back
 * @property {Face[]} cards those that may be seen, from the top
 */

/** @typedef {{label: string, seat: number | null, value: number | null, most: number | null}} Counter */
/** @typedef {{label: string, about: string, card: Face | null, seat: number | null}} Choice */
/** @typedef {{rule: string, words: string}} LogLine */

/**
 * @typedef {object} Game
 * @property {{name: string, player: string, card: Face | null}[]} seats a player is "human", or a bot's name
 * @property {number | null} viewer whose scene it is; with null, it holds what every person knows
 * @property {"choice" | "bots" | "screen" | "nobody"} waitsFor
 * @property {number | null} toMove
 * @property {Pile[]} piles
 * @property {Counter[]} counters
 * @property {string[]} notes
 * @property {Choice[]} choices
 * @property {LogLine[]} log
 * @property {number} freshLines how many of the log's lines came after a person's last choice
 * @property {Face[]} justShown the cards that those lines name
 * @property {{bot: string, choice: number} | null} hint
 * @property {boolean} canUndo
 * @property {string} outcome
 * @property {number[]} winners
 * @property {import("../shared/messages.js").Diagnostic[]} faults of a rules file, which halted the game
 */

/**
 * @typedef {object} PlainPile
 * @property {string} label
 * @property {number | null} seat whose hand it is
 * @property {number} size
 * @property {boolean} isSpread
 * @property {Face[]} cards the top ones, from the bottom up
 */

/** @typedef {{piles: PlainPile[], viewer: number | null, back: Face, log: LogLine[], canUndo: boolean}} PlainTable */

/**
 * @typedef {object} Offer what can be chosen before a game
 * @property {string} title
 * @property {number} fewest
 * @property {number} most
 * @property {string[]} bots from the weakest
 * @property {string} seatWord
 * @property {[id: string, name: string][]} roster
 * @property {{name: string, help: string, choices: string[], default: string}[]} options
 */

/**
 * @typedef {object} Room
 * @property {string} stamp of this position, to be sent with each action
 * @property {Offer | null} offer
 * @property {string[]} savedGames
 * @property {Game | null} game
 * @property {PlainTable | null} plain
 * @property {boolean} isOutdated the deck's cards or rules are not those of this game
 */

/** @typedef {(action: string, values?: object) => Promise<void>} Act sends an action, and draws what comes of it */

export {};
