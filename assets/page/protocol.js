// What the serving computer and the page say to each other. docs/protocol/page.md explains it.
// A cell is row * columns + column. A heading is 0 to 5: E, SE, SW, W, NW, NE. Odd rows are shifted right.
// In any sentence, U+0011 to U+0016 stand for the emblems of Zarv, Cyra, Nexar, Vora, Talis and Ombra.

/**
 * @typedef {object} View
 * @property {string} version  Give it back to wait for the next.
 * @property {number} serial  Of two views with the same `run`, the greater is the newer.
 * @property {string} run  Changes when the serving game is restarted.
 * @property {"name"|"waiting"|"lobby"|"deal"|"match"|"result"} screen
 * @property {string} title  The game's name, or "".
 * @property {string} text  What is going on, on every screen but "match".
 * @property {string} notice  A problem to show on any screen, or "".
 * @property {string} name  The guest's. Empty for a watcher.
 * @property {boolean} watcher
 * @property {string|null} you  The guest's home.
 * @property {Player[]} players  In a match, in the order of play.
 * @property {string[]} rules  In a lobby: the house rules in words.
 * @property {string[]} howToWin
 * @property {number} nameLimit
 * @property {number} dealt  From 0 to 1.
 * @property {Button[]} buttons  Of the screen: change team, leave the seat, pause, play again, choose a table to watch.
 * @property {Match|null} match  On "match" and "result".
 * @property {Result|null} result
 * @property {Evening|null} evening
 */

/**
 * @typedef {object} Button  Pressing it sends {do: "press", name}.
 * @property {string} name  The same in every language, such as "End turn", "Undo", "Refuel", "Pause", "Play again".
 * @property {string} label
 * @property {"plain"|"primary"|"danger"} style
 * @property {string} note  A short line under it.
 * @property {string} tip  A longer explanation.
 * @property {string} blocked  Why it cannot be used now, or "".
 */

/**
 * @typedef {object} Player
 * @property {string} home
 * @property {string} name
 * @property {string|null} bot  Its level.
 * @property {number|null} side  Its team, from 0.
 * @property {string} team  That team's name.
 * @property {string} status  Such as "out of reach", or in a lobby whose computer holds the hand.
 * @property {number} points
 * @property {number} cards  How many it holds.
 * @property {boolean} leads
 * @property {boolean} returned  It has been home.
 * @property {boolean} acting
 */

/**
 * @typedef {object} Match
 * @property {string} id
 * @property {string} step  Names the position and the draft. A command that carries another is ignored.
 * @property {"watching"|"planning"|"drafting"|"sent"|"paused"|"over"} mode
 * @property {string} round  In words.
 * @property {string} countdown  Such as "Last round", or "".
 * @property {number|null} secondsLeft  When this view was sent. It stands still while `paused`.
 * @property {boolean} paused
 * @property {Headline} headline
 * @property {Board} board  With the draft played, and after all `beats`.
 * @property {Beat[]} beats  The latest ones. Play those whose id is new, then show `board`. After a load, play none.
 * @property {ShipRow[]} fleet
 * @property {number|null} ship  The selected one.
 * @property {Move[]} moves  All of the selected ship's. Of those with one `cell`, the first is offered first.
 * @property {Preview|null} preview  What the last "point" found.
 * @property {Hand|null} hand
 * @property {{home: string, sealed: Sealed|null, spent: string[]}[]} partners
 * @property {{ship: number, level: number, least: number, most: number, about: string}|null} levels  To refuel to.
 * @property {Button[]} buttons  Undo, Refuel, Auto, End orders, where they can be used.
 * @property {Button|null} endTurn
 * @property {Marks} marks
 * @property {{id: number, home: string|null, text: string}[]} told  One for each of the latest turns.
 * @property {{heading: string, lines: string[]}[]} position  The board in words.
 */

/**
 * @typedef {object} Headline
 * @property {string} badge
 * @property {string} text
 * @property {string} aside
 * @property {string|null} home  Whose colour it has.
 * @property {boolean} ours  This seat must act.
 * @property {boolean} alarm
 * @property {Button[]} buttons
 */

/**
 * @typedef {object} Board
 * @property {number} columns
 * @property {number} rows
 * @property {Planet[]} planets
 * @property {Card[]} cards
 * @property {Ship[]} ships
 * @property {{cell: number, note: Note}[]} notes  What lies on each hex that is not empty.
 */

/**
 * @typedef {{at: number, home: string|null, owner: string|null, stars: number, points: number, label: string}} Planet
 */

/** @typedef {{at: number, card: string, heading: number|null}} Card */

/**
 * @typedef {object} Ship
 * @property {number} number  Its index in `ships`.
 * @property {string} letter
 * @property {string} owner
 * @property {number|null} at  Null once it is lost.
 * @property {number} speed
 * @property {number|null} heading
 * @property {number} fuel
 * @property {boolean} landed
 */

/** @typedef {{number: number, title: string, status: string, urgent: boolean, blocked: string}} ShipRow */

/**
 * One hex of flight along `heading`, which may cross the board's edge, or with a null heading a wormhole's jump.
 * @typedef {{from: number, to: number, heading: number|null}} Hop
 */

/**
 * @typedef {object} Move  Preview it without asking. {do: "move", id} drafts it.
 * @property {number} id
 * @property {number} cell  The hex to tap.
 * @property {number} end  Where the ship ends up. It differs from `cell` for a pulsar's arrows and a wormhole's exits.
 * @property {number|null} arrow  The heading, if it answers a pulsar.
 * @property {number} cost
 * @property {boolean} lands
 * @property {boolean} lost
 * @property {Hop[]} path
 * @property {Ship} after
 * @property {Note} note
 * @property {string} text  The whole move in words, for the list.
 */

/**
 * @typedef {object} Note
 * @property {string} title
 * @property {string} gain
 * @property {number|null} fuel
 * @property {string} fuelItems
 * @property {{text: string, tone: "plain"|"aside"|"caution"|"danger"}[]} lines
 * @property {boolean} grave
 */

/**
 * @typedef {object} Preview  Of a card on a hex, a route to a planet, or why a hex is out of reach.
 * @property {number} cell
 * @property {Note|null} note
 * @property {Card|null} card  As it would lie. `moves` are then those with the card in place, only to be shown.
 * @property {Hop[][]} route  One list for each turn.
 * @property {boolean} thinking  The route comes with a later view.
 * @property {Button[]} buttons  "Place", or "Fly route" and "Other way"; "Mark" in a team.
 */

/**
 * @typedef {object} Hand  The same for every hand of this size, but for `sealed`.
 * @property {Sealed|null} sealed  Null if the key is used up; `View.notice` says what to do.
 * @property {string[]} spent  Played or drafted. The hand is the unsealed cards less these.
 * @property {Kind[]} kinds  All eight, held or not.
 */

/**
 * Card i is kinds[digits[i] ^ pad[offset + i]], where pad is the key's bits, three at a time.
 * @typedef {{offset: number, digits: number[]}} Sealed
 */

/**
 * @typedef {object} Kind
 * @property {string} card  "gravity+1" to "gravity+3", "gravity-1", "gravity-2", "wormhole", "pulsar", "blackhole".
 * @property {string} title
 * @property {string} short
 * @property {string} effect
 * @property {string} prompt
 * @property {boolean} aimed  It needs a heading.
 * @property {string} blocked
 * @property {number[]} closed  The cells where it may not go.
 */

/**
 * @typedef {object} Marks
 * @property {{owner: string, fresh: boolean, path: Hop[]}[]} trails  Each ship's last move.
 * @property {number[]} newCards  Cells.
 * @property {{ship: number, path: Hop[]}[]} coasts  Where each flying ship goes if it is left alone.
 * @property {Hop[][]} orders  Standing orders, one list for each turn.
 * @property {Hop[][]} planned  The steps of the turn that is planned ahead.
 * @property {Hop[]} threat  A move that would capture the player's home.
 * @property {{home: string, path: Hop[]}[]} partners  Their plans, up to the first card.
 * @property {{home: string, cell: number}[]} pins
 */

/**
 * @typedef {object} Beat
 * @property {number} id  It only grows, within one `run`.
 * @property {"courseset"|"entered"|"assisted"|"steered"|"jumped"|"rested"|"landed"|"lost"
 *   |"claimed"|"returned"|"placed"|"refuelled"|"answered"|"turnended"} kind
 * @property {number} seconds
 * @property {string} player
 * @property {boolean} foreign  Another seat did it.
 * @property {number|null} at
 * @property {Hop|null} hop
 * @property {Ship|null} ship  As the beat leaves it.
 * @property {Card|null} card  The one that is placed.
 * @property {string} line  What to say meanwhile.
 * @property {Moment|null} moment
 */

/**
 * @typedef {object} Moment
 * @property {"colony"|"bent"|"capture"|"lost"|"home"|"lead"|"last_call"} kind
 * @property {string} player
 * @property {string|null} victim
 * @property {number} at
 * @property {boolean} great
 * @property {Hop[][]} paths  A bent ship's, before and after.
 */

/**
 * @typedef {object} Result
 * @property {string} title
 * @property {string} why
 * @property {boolean} won
 * @property {{home: string, place: number, ordinal: string, name: string, points: number, detail: string}[]} rows
 */

/**
 * @typedef {object} Evening
 * @property {string} name
 * @property {string} next  The guest's next table, what is awaited or who has won, in words, or "".
 * @property {string[]} news  The organiser's pause or announcement, and that the ranking is partial, without ranks.
 * @property {{rank: ?number, name: string, played: number, wins: number, points: number, you: boolean}[]} ranking
 * @property {{title: string, names: string[]}[]} tables  Who sits where next. A watcher finds their own name here.
 */

/**
 * In a match, add `step` to each. "point" with a card tells the Wi-Fi of that card: send it only once a hex is tapped.
 * @typedef {{do: "name", name: string}
 *   | {do: "press", name: string}
 *   | {do: "ship", number: number}
 *   | {do: "move", id: number}
 *   | {do: "point", cell: number, card?: string, heading?: number}
 *   | {do: "cancel"}
 *   | {do: "level", level: number}} Command
 */

/**
 * The body of every answer with a status of 400 or more.
 * @typedef {{error: "unknown"|"claimed"|"moved"|"busy"|"bad"|"forbidden", text: string}} Refusal
 */

export {};
