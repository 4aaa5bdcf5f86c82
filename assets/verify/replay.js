// Replays a Lua script's run to its JavaScript, and prints whether both wrote the same. itemlab starts it as
// `node replay.js LUA-NAME JS-NAME`. Standard input has the lines of src/engine/script/call_log.h, and a
// ["code", text] for each item before its first load. An empty or missing text stands for the one before.
//
// Writes must come in the Lua's order. Between two writes, reads may be left out, repeated or reordered.
"use strict";

const fs = require("node:fs");
const { StringDecoder } = require("node:string_decoder");
const vm = require("node:vm");
const { DECLARED, ENUMS, Handle, RGBA, Script, makeHandle } = require("./cluster.js");
const { Comparison, show } = require("./comparison.js");
const maths = require("./maths.js");

const [luaName, jsName] = process.argv.slice(2);
const LONGEST_WAIT = 10; // seconds, for the callbacks in one block of input

/**
 * @typedef {import("./cluster.js").Access} Access
 * @typedef {Access & {results?: any[], isUsed?: boolean}} Logged It has no results if it raised an error.
 * @typedef {{script: Script, code: string, luaState?: string}} Followed
 */

/** @param {any} value As the log has it. @returns {any} */
function decode(value) {
  if (Array.isArray(value)) return value.map(decode);
  if (!value?.is) return value;
  const [type, content] = value.is;
  if (type === "number") return Number(content);
  if (type === "table") {
    const entries = Object.entries(content).map(([key, entry]) => [key, decode(entry)]);
    const isRecord = "collidePoints" in content || ("hit" in content && !("selfNode" in content));
    if (isRecord) entries.unshift(["handle", null]); // as cluster has it where there is none
    return entries.length > 0 ? Object.fromEntries(entries) : [];
  }
  if (type in maths) return Reflect.construct(Reflect.get(maths, type), decode(content));
  return type === "Item" ? replay.followed?.script.item : makeHandle(replay, type, content);
}

/** @param {Access} access */
function describe({ receiver, member, how, values }) {
  const name = `${Handle.label(receiver)}.${member}`;
  if (how === "call") return `${name}(${values.map(show).join(", ")})`;
  return how === "set" ? `${name} = ${show(values[0])}` : name;
}

/** What cluster lacks counts as a write, unless it only gives a result. @param {Logged} access */
function isWrite({ receiver, member, how, results }) {
  if (how !== "call") return how === "set";
  const { reads = {}, writes = {} } = DECLARED[Handle.typeOf(receiver)] ?? {};
  return member in writes || !(member in reads || results?.length);
}

/** @param {Logged} call @returns {Logged[]} The same, as cluster's members take it. */
function translate(call) {
  const { member, values, results } = call;
  if (member === "getPose" || member === "setPose") {
    return ["Position", "Rotation"].flatMap((part, i) => translate({
      ...call, member: member.replace("Pose", part), values: values.slice(i), results: results?.slice(i),
    }));
  }
  const { reads, writes } = DECLARED[Handle.typeOf(call.receiver)] ?? {};
  const types = reads?.[member] ?? writes?.[member];
  if (types === undefined) return [call];
  if (types === RGBA) {
    const [r, g, b, a = 1] = values[0] instanceof maths.Color ? Object.values(values[0]) : values;
    return [{ ...call, values: [r, g, b, a] }];
  }
  const taken = types.split(" ").filter(Boolean).map((type, i) => {
    if (type === "string" && typeof values[i] === "number") return String(values[i]);
    return ENUMS[type]?.find((name) => name.toLowerCase() === String(values[i]).toLowerCase()) ?? values[i];
  });
  return [{ ...call, values: taken }];
}

/** What cluster's getStateCompat gives where itemlab's gives nil. @param {unknown} type */
function unsetValue(type) {
  if (type === "boolean") return false;
  return type === "vector2" ? new maths.Vector2() : type === "vector3" ? new maths.Vector3() : 0;
}

/** The run is taken to begin in 1970, and a signal that was never sent is at 0. @param {number | null} seconds */
function signalDate(seconds) {
  const time = seconds === null ? 0 : seconds * 1000 || Number.EPSILON;
  return Object.assign(new Date(time), { getTime: () => time, valueOf: () => time }); // a Date would round it
}

class Replay {
  comparison = new Comparison();
  /** @type {string[]} */ codes = [];
  lastCode = "";
  /** @type {Map<string, Followed>} */ items = new Map();
  /** @type {Followed | undefined} */ followed;
  /** @type {any[][]} The lines of the callback that is being read. */ lines = [];
  /** @type {Logged[]} */ calls = [];
  /** @type {Logged[]} */ draws = [];
  /** @type {Logged[]} The reads before the next write. */ due = [];
  /** @type {Set<string>} Setters of the item's pose that this callback has used. */ inTransit = new Set();
  next = 0; // in calls: the write that the JavaScript must make next
  place = "";
  parting = "";
  counts = { callbacks: 0, writes: 0, states: 0 };

  /** The verdict stands even if the script catches the error. @param {string} lua @param {string} js */
  part(lua, js) {
    this.parting ||= `${luaName} and ${jsName} differ at ${this.place}:\n  Lua:        ${lua}\n  JavaScript: ${js}`;
    return new Error("the two have parted");
  }

  /** @param {Logged} logged @param {Access} access */
  matches(logged, access, comparison = new Comparison()) {
    return logged.member === access.member && logged.how === access.how &&
      Handle.label(logged.receiver) === Handle.label(access.receiver) &&
      comparison.agree(logged.values, access.values, `${this.place}, ${access.member}`);
  }

  /** Moves past that many calls, and gathers the reads up to the next write. @param {number} count */
  advance(count) {
    this.due = [];
    for (this.next += count; this.next < this.calls.length && !isWrite(this.calls[this.next]); this.next++)
      this.due.push(this.calls[this.next]);
  }

  /** @param {Access} access */
  write(access) {
    const logged = this.calls[this.next];
    if (!logged || !this.matches(logged, access, this.comparison))
      throw this.part(logged ? describe(logged) : "writes nothing more", describe(access));
    this.advance(1);
    if (Handle.typeOf(access.receiver) === "Item" && /^set(Position|Rotation)$/.test(access.member))
      this.inTransit.add(access.member);
    this.counts.writes++;
    return logged;
  }

  /** @param {Access} access */
  read(access) {
    if (Handle.typeOf(access.receiver) === "Item" && this.inTransit.has(access.member.replace("get", "set")))
      throw this.part("reads back the pose that it set", `${describe(access)}, which on cluster is still in transit`);
    const logged = this.due.find((call) => !call.isUsed && this.matches(call, access)) ??
      this.calls.slice(0, this.next).reverse().find((call) => this.matches(call, access));
    if (!logged) {
      const likely = this.due.find((call) => call.member === access.member);
      throw this.part(likely ? describe(likely) : "does not read that here", describe(access));
    }
    logged.isUsed = true;
    return logged;
  }

  /** @param {Access} access */
  perform(access) {
    const { results } = isWrite(access) ? this.write(access) : this.read(access);
    if (!results) throw new Error(`${access.member} failed`);
    const result = decode(results[0]) ?? null;
    if (access.member !== "getStateCompat") return result;
    return access.values[2] === "signal" ? signalDate(result) : result ?? unsetValue(access.values[2]);
  }

  /** @param {string} text */
  log(text) { this.write({ receiver: decode({ is: ["Item"] }), member: "log", how: "call", values: [text] }); }

  /** A whole number from m to n is replayed as the middle of the fractions that give it. */
  random() {
    const draw = this.draws.shift();
    if (!draw?.results) throw this.part("draws no more random numbers", "Math.random()");
    const [low, high] = /** @type {number[]} */ (draw.values.length === 1 ? [1, ...draw.values] : draw.values);
    return high === undefined ? draw.results[0] : (draw.results[0] - low + 0.5) / (high - low + 1);
  }

  /** @param {any[][]} lines Those between a "begin" and its "end". */
  expect(lines) {
    const item = decode({ is: ["Item"] });
    [this.calls, this.draws, this.next] = [[], [], 0];
    lines.forEach(([kind, type, member, how, given], i) => {
      if (kind === "print") this.calls.push({ receiver: item, member: "log", how: "call", values: [type] });
      if (kind !== "call") return;
      const values = decode(given), results = lines[i + 1]?.[0] === "result" ? lines[i + 1][1] : undefined;
      const hasReceiver = type !== "math" && (type !== "Item" || values[0] === item);
      const call = { receiver: hasReceiver ? values.shift() : item, member, how, values, results };
      if (type === "math") this.draws.push(call);
      else if (call.receiver instanceof Handle) this.calls.push(...translate(call));
    });
    this.inTransit.clear();
    this.advance(0);
  }

  /** @param {string} name @param {any} before @param {any} after @param {Record<string, unknown>} js */
  compareState(name, before, after, js) {
    const lua = { ...decode(after) };
    for (const key of new Set([...Object.keys(lua), ...Object.keys(js)])) {
      const [ours, theirs] = [lua, js].map((state) => (Object.hasOwn(state, key) ? state[key] : undefined));
      if (!this.comparison.agree(ours, theirs, `${this.place}, ${name}.${key}`))
        throw this.part(`${name}.${key} is ${show(ours)}`, `${name}.${key} is ${show(theirs)}`);
    }
    if (JSON.stringify(before) !== JSON.stringify(after)) this.counts.states++;
  }

  /** @param {string} id */
  follow(id) {
    let followed = this.items.get(id);
    if (!followed) {
      this.lastCode = this.codes.shift() || this.lastCode;
      followed = { script: new Script(this, id), code: this.lastCode };
      this.items.set(id, followed);
    }
    this.followed = followed;
    return followed;
  }

  /** @param {any[][]} lines From a "begin" to its "end". */
  run(lines) {
    const [, tick, handle, name, callback, values, state, groupState] = lines[0];
    const [, stateAfter, groupStateAfter] = lines[lines.length - 1];
    const followed = this.follow(handle.is[1]), { script } = followed;
    this.place = `tick ${tick}, in ${name}'s ${callback === "load" ? "top level" : callback}`;
    // The JavaScript keeps its own state, so that differences add up, unless something else has changed the Lua's.
    if (JSON.stringify(state) !== followed.luaState) script.state = { ...decode(state) };
    followed.luaState = JSON.stringify(stateAfter);
    script.groupState = { ...decode(groupState) };
    this.expect(lines.slice(1, -1));
    if (callback === "load") script.load(followed.code, jsName);
    else script.call(callback, decode(values));
    const missed = this.calls[this.next];
    if (missed) throw this.part(describe(missed), "writes nothing more");
    this.compareState("state", state, stateAfter, script.state);
    this.compareState("groupState", groupState, groupStateAfter, script.groupState);
    this.counts.callbacks++;
  }

  /** @param {string[]} texts Whole lines. */
  take(texts) {
    for (const line of texts.map((text) => JSON.parse(text))) {
      if (line[0] === "code") this.codes.push(line[1]);
      else if (line[0] === "begin") this.lines = [line];
      else this.lines.push(line);
      if (line[0] === "end" && !this.parting) this.run(this.lines);
    }
  }

  /** @param {any} error What the JavaScript threw. */
  fail(error) {
    const frame = String(error?.stack).split("\n").find((line) => line.includes(`${jsName}:`));
    const line = frame?.split(`${jsName}:`)[1].match(/^\d+/);
    const isLate = error?.code === "ERR_SCRIPT_EXECUTION_TIMEOUT";
    this.part("runs with no error",
      isLate ? `still runs after ${LONGEST_WAIT} s` : `${error}${line ? ` (line ${line[0]})` : ""}`);
  }

  /** @returns {boolean} Whether they agree. */
  report() {
    const { callbacks, writes, states } = this.counts, { largest, numerals } = this.comparison;
    if (this.parting || writes + states === 0) {
      console.log(this.parting || `${luaName} wrote nothing in this run, so nothing was verified. ` +
        "Give it --input that uses the item, or more --ticks.");
      return false;
    }
    console.log(`${luaName} and ${jsName} agree. Items: ${this.items.size}, callbacks: ${callbacks}, ` +
      `writes: ${writes}, changes of state: ${states}.`);
    console.log(largest.difference === 0 ? "The largest difference is 0."
      : `The largest difference is ${largest.difference.toExponential(1)}, at ${largest.place}.`);
    if (numerals) console.log(`Some numbers print differently: ${numerals}.`);
    return true;
  }
}

const replay = new Replay();
const block = Buffer.alloc(1 << 16), decoder = new StringDecoder("utf8");
const timed = vm.createContext({ take: () => {} }); // only code that vm runs can have a time limit
const take = new vm.Script("take()");
let rest = "";
for (let length; !replay.parting && (length = fs.readSync(0, block)) > 0;) {
  const texts = (rest + decoder.write(block.subarray(0, length))).split("\n");
  rest = texts.pop() ?? "";
  timed.take = () => replay.take(texts);
  try {
    take.runInContext(timed, { timeout: LONGEST_WAIT * 1000, displayErrors: false });
  } catch (error) {
    replay.fail(error);
  }
}
process.exitCode = replay.report() ? 0 : 1;
