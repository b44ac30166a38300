import assert from "node:assert/strict";
import { EventEmitter } from "node:events";
import { test } from "node:test";
import { Channel } from "./channel.js";

const turn = () => new Promise(setImmediate);

function connect({ mock }, poll = null) {
  mock.timers.enable({ apis: ["setTimeout"] });
  const traits = { _snapshot: { serial: 1, revision: 1, poll } };
  const model = Object.assign(new EventEmitter(), {
    sent: [],
    get: (name) => traits[name],
    set: (name, value) => Object.assign(traits, { [name]: value }),
    save_changes: () => {},
    send: (message) => model.sent.push(message),
    publish: (serial) => {
      traits._snapshot = { serial, revision: serial, poll };
      model.emit("change:_snapshot");
    },
    answer: (serial) => model.emit("msg:custom", { id: model.sent.at(-1).id, ok: true, serial }),
  });
  const life = new AbortController();
  const channel = new Channel(model, life.signal, { snapshot: () => {}, revived: () => {} });
  return { model, channel, life };
}

test("a command waits for the snapshot of the one before, even if the reply comes first", async (t) => {
  const { model, channel } = connect(t);
  channel.send("undo");
  channel.send("undo");
  await turn();
  model.answer(2);
  await turn();
  assert.equal(model.sent.length, 1);
  model.publish(2);
  await turn();
  assert.deepEqual(
    model.sent.map(({ revision }) => revision),
    [1, 2],
  );
  assert.equal(model.get("_seen"), 2);
});

test("silence fails the command, and drops those behind it", async (t) => {
  const { model, channel } = connect(t);
  const replies = [channel.send("undo"), channel.send("undo")];
  await turn();
  t.mock.timers.tick(10_000);
  for (const { error } of await Promise.all(replies)) assert.match(error, /busy or gone/);
  assert.equal(model.sent.length, 1);
});

test("a change made by a cell is not reported as seen", async (t) => {
  const { model } = connect(t);
  model.publish(2);
  await turn();
  assert.equal(model.get("_seen"), undefined);
});

test("one poll is in flight, and a view that has gone leaves no timer or listener", async (t) => {
  const { model, life } = connect(t, 100);
  t.mock.timers.tick(100);
  model.publish(2);
  t.mock.timers.tick(1000);
  assert.equal(model.sent.length, 1);
  model.answer(2);
  await turn();
  life.abort();
  t.mock.timers.tick(60_000);
  assert.equal(model.sent.length, 1);
  assert.deepEqual(model.eventNames(), []);
});

test("a key that is null arrives as JupyterLite sends it, which is not at all", async (t) => {
  const { model, channel } = connect(t);
  assert.deepEqual(channel.snapshot, { serial: 1, revision: 1 });
  const reply = channel.send("games");
  await turn();
  const result = { file: null, count: 0, games: [{ seconds: null, name: "" }, null, undefined] };
  model.emit("msg:custom", { id: model.sent[0].id, ok: true, serial: 1, result });
  assert.deepEqual((await reply).result, { count: 0, games: [{ name: "" }, null, null] });
});
