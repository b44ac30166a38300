/** @import { Model, Reply, Snapshot } from "./types.js" */

const PATIENCE_MS = 3000;
const POLL_PATIENCE_MS = 15000;
const FIRST_POLL_MS = 10;
export const SILENCE =
  "The kernel is busy or gone. If it is busy, the board will catch up; if it was restarted, run this cell again.";

/**
 * A message without its keys whose value is null. JupyterLite leaves those out on the way from
 * Python, so they are left out on every host, and code that works on one host works on all.
 * @param {any} value
 * @returns {any}
 */
function withoutNulls(value) {
  if (Array.isArray(value)) return value.map(withoutNulls);
  if (typeof value !== "object" || value === null) return value ?? null;
  const given = Object.entries(value).filter(([, each]) => each != null);
  return Object.fromEntries(given.map(([key, each]) => [key, withoutNulls(each)]));
}

/** One view's conversation with Python: commands one at a time, and polls while there is news to come. */
export class Channel {
  /**
   * @param {Model} model
   * @param {AbortSignal} signal
   * @param {{snapshot: (snapshot: Snapshot) => void, revived: () => void}} listeners
   */
  constructor(model, signal, listeners) {
    this.model = model;
    this.signal = signal;
    this.listeners = listeners;
    /** @type {Snapshot} */
    this.snapshot = withoutNulls(model.get("_snapshot"));
    // Replies go to every view of a widget, so ids must differ between views.
    this.prefix = Math.random().toString(36).slice(2);
    this.sent = 0;
    /** @type {Map<string, {settle: (reply: Reply | null) => void, reply?: Reply & {serial: number}}>} */
    this.awaited = new Map();
    /** @type {Promise<unknown>} */
    this.queue = Promise.resolve();
    this.silences = 0;
    this.silent = false;
    this.polling = false;
    this.pollDelay = FIRST_POLL_MS;
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    this.pollTimer = undefined;
    this.owesSeen = false;

    const onChange = () => this.receive(withoutNulls(model.get("_snapshot")));
    const onReply = (/** @type {any} */ reply) => this.hear(withoutNulls(reply));
    model.on("change:_snapshot", onChange);
    model.on("msg:custom", onReply);
    signal.addEventListener("abort", () => {
      model.off("change:_snapshot", onChange);
      model.off("msg:custom", onReply);
      clearTimeout(this.pollTimer);
      for (const { settle } of this.awaited.values()) settle(null);
    });
    this.schedulePoll();
  }

  /**
   * Resolves once the snapshot that results is in. Never rejects.
   * @param {string} type
   * @param {object} [values]
   * @returns {Promise<Reply>}
   */
  send(type, values) {
    const { silences } = this;
    const reply = this.queue.then(async () => {
      const { serial } = this.snapshot;
      // If the kernel has not answered an earlier command, this one is dropped. Otherwise every
      // click made in the meantime would be played minutes later.
      const answer = silences === this.silences && (await this.ask(type, values, PATIENCE_MS));
      if (!answer) {
        this.silences += 1;
        this.silent = true;
        return { ok: false, error: SILENCE };
      }
      this.owesSeen ||= answer.ok && serial !== this.snapshot.serial;
      this.reportSeen();
      return answer;
    });
    this.queue = reply;
    return reply;
  }

  /**
   * @param {string} type
   * @param {object | undefined} values
   * @param {number} patience
   * @returns {Promise<Reply | null>} Null if Python does not answer.
   */
  ask(type, values, patience) {
    return new Promise((resolve) => {
      if (this.signal.aborted) return resolve(null);
      const id = `${this.prefix}-${++this.sent}`;
      const settle = (/** @type {Reply | null} */ reply) => {
        clearTimeout(timer);
        this.awaited.delete(id);
        resolve(reply);
      };
      const timer = setTimeout(settle, patience, null);
      this.awaited.set(id, { settle });
      try {
        this.model.send({ revision: this.snapshot.revision, ...values, type, id });
      } catch {
        settle(null);
      }
    });
  }

  /** @param {Reply & {id: string, serial: number}} reply */
  hear(reply) {
    if (typeof reply?.id !== "string") return;
    if (this.silent) this.listeners.revived();
    this.silent = false;
    const waiting = this.awaited.get(reply.id);
    if (waiting) waiting.reply = reply;
    this.settleAnswered();
  }

  /** @param {Snapshot} snapshot */
  receive(snapshot) {
    if (!(snapshot?.serial > this.snapshot.serial)) return;
    if (snapshot.revision !== this.snapshot.revision) this.pollDelay = FIRST_POLL_MS;
    this.snapshot = snapshot;
    this.listeners.snapshot(snapshot);
    this.settleAnswered();
    this.schedulePoll();
  }

  /** A host may deliver a reply before the snapshot that was sent ahead of it. */
  settleAnswered() {
    for (const { reply, settle } of this.awaited.values()) {
      if (reply && reply.serial <= this.snapshot.serial) settle(reply);
    }
  }

  schedulePoll() {
    const { poll } = this.snapshot;
    if (poll == null || this.polling || this.signal.aborted) return;
    this.polling = true;
    this.pollTimer = setTimeout(() => this.poll(), Math.min(this.pollDelay, poll));
    this.pollDelay *= 1.4;
  }

  async poll() {
    const asked = Date.now();
    const reply = await this.ask("poll", { serial: this.snapshot.serial }, POLL_PATIENCE_MS);
    this.polling = false;
    // A send that fails at once means that the kernel is gone for good.
    if (!reply && Date.now() - asked < POLL_PATIENCE_MS / 2) return;
    if (reply && this.snapshot.poll == null) this.reportSeen();
    this.schedulePoll();
  }

  /**
   * marimo re-runs dependent cells when a view writes a trait. Only the player's own actions, and
   * the work that they start, are reported: a dependent cell that plays a move must not loop.
   */
  reportSeen() {
    if (!this.owesSeen) return;
    this.owesSeen = this.snapshot.poll != null;
    this.model.set("_seen", this.snapshot.serial);
    this.model.save_changes();
  }
}
