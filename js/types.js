/**
 * @typedef {Record<string, string[]>} Piles Cards ("TD") by pile ("7", "f2", "c1"), the free card last.
 * @typedef {{from: string, to: string, count: number}} Transfer
 * @typedef {Transfer & {text: string}} MoveData
 * @typedef {{x: number, y: number}} Point
 * @typedef {Point & {width: number, height: number}} Box
 * @typedef {"info" | "good" | "bad"} Tone
 * @typedef {{ok: boolean, error?: string, late?: boolean, result?: any}} Reply
 * @typedef {CanvasRenderingContext2D} Pen
 */

/**
 * @typedef {object} Options
 * @property {"slow" | "normal" | "fast" | "off"} animation
 * @property {boolean} one_tap
 * @property {boolean} auto_play
 * @property {boolean} drag_sequences
 * @property {boolean} four_colour
 * @property {boolean} large_indices
 */

/**
 * @typedef {object} Dealing
 * @property {string[]} games
 * @property {string} game
 * @property {string} number Text, because JavaScript would round a 20-digit deal.
 * @property {boolean} winnable_only
 * @property {string[]} difficulties
 * @property {string} difficulty Empty for any.
 * @property {string} grade The present deal's. Empty while it is not known.
 * @property {boolean} searching
 */

/**
 * The mode owns the position on show, and the side panel draws it. A review has no `review` while
 * it is being worked out. In the editor, `edits` can be undone, `typed` has the cards of each typed
 * row, `flaw` says why the table does not show just those, `unread` is text for a whole board, and
 * `layouts` are the ways in which the pasted text can be read.
 * @typedef {{name: "playing"}
 *   | {name: "solution", id: number, step: number, length: number, next: MoveData | null}
 *   | {name: "review", review?: import("./assist/types.js").Review}
 *   | {name: "editing", edits: number, typed: Piles, flaw: string, unread: string,
 *       layouts: string[], layout: string}
 *   | {name: "practice", snapshot: Snapshot}} Mode
 */

/**
 * Everything that a view shows. Python builds it afresh for each change. A key that Python sends
 * as null is missing by the time that a control sees it, so test for it with `== null` or `??`.
 * @typedef {object} Snapshot
 * @property {number} serial Counts snapshots.
 * @property {number} revision Counts changes to the cards.
 * @property {number} epoch Counts deals.
 * @property {number | null} poll While Python has more to tell: the longest wait before asking, in ms.
 * @property {number | null} height The board's, in pixels. Null fits it to the pane.
 * @property {string} title
 * @property {"wings" | "columns"} shape
 * @property {string} rowWord
 * @property {number} depth The most cards that a row can come to hold.
 * @property {string[]} suits The suit of each foundation.
 * @property {string[][]} rows
 * @property {string[][]} foundations
 * @property {string[][]} cells The free cells.
 * @property {Record<string, number>} grips How many cards may be lifted from each pile.
 * @property {MoveData[]} legal
 * @property {MoveData[]} obvious The moves that one tap makes.
 * @property {MoveData | null} last The move that led here.
 * @property {Overlay | null} drawing The arrows and highlights that a cell has set.
 * @property {{since: number, steps: [string, string, number][]}} trail The way here from revision `since`.
 * @property {"playing" | "won" | "stuck"} status
 * @property {number} ply The moves played in the game, whatever position is on show.
 * @property {number} plies Those, and the moves that can be redone.
 * @property {Mode} mode
 * @property {number | null} counter The moves that led to the position on show. Null for a draft.
 * @property {boolean} previewing True in any mode but playing.
 * @property {boolean} locked Whether the mode allows no move.
 * @property {boolean} finishable
 * @property {string[]} controls
 * @property {Options} options
 * @property {string[]} rules
 * @property {{id: number, text: string, tone: Tone} | null} notice
 * @property {Dealing} [dealing]
 * @property {Record<string, string>} [finder] The card that each unfinished foundation needs next.
 * @property {import("./play/moves/index.js").TreeSection} [tree]
 * @property {{version: number, back?: string | null, newer?: string | null}} [games] `back` is
 *   the key of the game just left, and `newer` that of this game as it has gone on elsewhere.
 * @property {{stale: boolean}} [autosave] Stale if another board has saved newer work in the file.
 * @property {{paused: boolean, speed: string, played: number, length: number | null} | null} [watch]
 * @property {{searching: boolean}} [practice] Whether the player's mistakes are being looked for.
 * @property {import("./assist/types.js").GameVerdict} [verdict]
 * @property {import("./assist/types.js").Hint | null} [hint]
 * @property {import("./assist/types.js").Rating[] | null} [ratings] Null while they are off.
 * @property {boolean} [planning] Whether a plan is being made for a hint or a solution.
 * @property {boolean} [reviewing] Whether a review is being worked out.
 * @property {number} [longer] The seconds that thinking longer may take.
 * @property {import("./lesson/data.js").LessonData} [lesson]
 */

/**
 * @typedef {"hint" | "good" | "bad" | "found"} OverlayTone
 * @typedef {{card?: string, pile?: string, index?: number, tone?: OverlayTone}} Highlight
 * @typedef {Transfer & {text?: string, tone?: OverlayTone, label?: string}} Arrow
 * @typedef {Transfer & {text?: string, mark: "good" | "bad" | "unknown" | "thinking"}} Mark
 * @typedef {{highlights?: Highlight[], arrows?: Arrow[], marks?: Mark[]}} Overlay
 */

/**
 * What a control may use.
 * @typedef {object} Board
 * @property {Snapshot} snapshot
 * @property {(listener: (snapshot: Snapshot) => void) => void} onSnapshot
 * @property {(type: string, values?: object) => Promise<Reply>} send
 * @property {Record<"tools" | "status" | "menu", HTMLElement>} slots Room in the toolbar, the status
 *   line and the options menu.
 * @property {import("./controls/side-panel.js").SidePanel} panel
 * @property {HTMLElement} toolbar
 * @property {HTMLElement} frame
 * @property {(key: string, label: string, action: () => unknown) => void} key
 * @property {(text: string, tone?: Tone) => void} say
 * @property {(text: string) => void} announce
 * @property {(name: string, overlay: Overlay | null) => void} draw
 * @property {() => void} focus
 * @property {AbortSignal} signal
 */

/**
 * The part of anywidget's model that the board uses.
 * @typedef {object} Model
 * @property {(name: string) => any} get
 * @property {(name: string, value: unknown) => void} set
 * @property {() => void} save_changes
 * @property {(event: string, listener: (...values: any[]) => void) => void} on
 * @property {(event: string, listener: (...values: any[]) => void) => void} off
 * @property {(message: object) => void} send
 */

export {};
