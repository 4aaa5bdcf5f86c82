// A mock of the API of cluster's item scripts. It has only members that cluster declares, and of those only
// the ones that itemlab has too. It keeps no world: each read and write goes to a Host.
"use strict";

const vm = require("node:vm");
const maths = require("./maths.js");

/**
 * @typedef {object} Access A use of one member.
 * @property {Handle} receiver
 * @property {string} member
 * @property {string} how "call", "get" or "set"
 * @property {unknown[]} values The arguments.
 *
 * @typedef {object} Host
 * @property {(access: Access) => unknown} perform
 * @property {(text: string) => void} log
 * @property {() => number} random
 */

const CALLBACKS = ["onStart", "onUpdate", "onPhysicsUpdate", "onGrab", "onUse", "onInteract", "onRide", "onSteer",
  "onSteerAdditionalAxis", "onCollide", "onReceive"];

/** @type {Record<string, string[]>} Each name's value is its index. */
const ENUMS = {
  TextAlignment: ["Left", "Center", "Right"],
  TextAnchor: ["Upper", "Middle", "Lower"].flatMap((row) => ["Left", "Center", "Right"].map((side) => row + side)),
};

const IMPULSES = {
  addImpulsiveForce: "Vector3", addImpulsiveTorque: "Vector3", addImpulsiveForceAt: "Vector3 Vector3",
};
const GET_POSE = { getPosition: "", getRotation: "" };
const SET_POSE = { setPosition: "Vector3", setRotation: "Quaternion" };
const RGBA = "number number number number";
const RAY = "Vector3 Vector3 number";

/**
 * Methods that read, methods that write, and fields, each with the types of its arguments. A field with no type is
 * read-only.
 * @type {Record<string, Partial<Record<"reads" | "writes" | "fields", Record<string, string>>>>}
 */
const DECLARED = {
  Item: {
    reads: {
      ...GET_POSE, subNode: "string", material: "string", audio: "string", worldItemReference: "string",
      raycast: RAY, raycastAll: RAY, getOverlaps: "", getItemsNear: "Vector3 number", getPlayersNear: "Vector3 number",
      getGrabbingPlayer: "", getRidingPlayer: "", getStateCompat: "string string string",
      computeSendableSize: "Sendable",
    },
    writes: {
      ...SET_POSE, ...IMPULSES, addForce: "Vector3", addTorque: "Vector3", addForceAt: "Vector3 Vector3",
      createItem: "Template Vector3 Quaternion", destroy: "", setStateCompat: "string string Sendable",
      sendSignalCompat: "string string",
    },
    fields: { itemTemplateId: "", velocity: "Vector3", angularVelocity: "Vector3", useGravity: "boolean" },
  },
  ItemHandle: { reads: { exists: "" }, writes: { ...IMPULSES, send: "string Sendable" } },
  PlayerHandle: {
    reads: { ...GET_POSE, exists: "" },
    writes: {
      ...SET_POSE, respawn: "", addVelocity: "Vector3", setMoveSpeedRate: "number", setJumpSpeedRate: "number",
      setGravity: "number", resetPlayerEffects: "",
    },
    fields: { userId: "", userDisplayName: "" },
  },
  SubNode: {
    reads: { ...GET_POSE, getGlobalPosition: "", getGlobalRotation: "", getEnabled: "", getTotalEnabled: "" },
    writes: {
      ...SET_POSE, setEnabled: "boolean", setText: "string", setTextSize: "number", setTextColor: RGBA,
      setTextAlignment: "TextAlignment", setTextAnchor: "TextAnchor",
    },
  },
  Material: { writes: { setBaseColor: RGBA, setEmissionColor: RGBA } },
  Audio: { writes: { play: "", stop: "", attach: "SubNode", attachToRoot: "" }, fields: { volume: "number" } },
};

/** `$`, a handle or a part. As on cluster, two that name one thing are not the same object. */
class Handle {
  #type;
  #key;
  /** @param {string} type @param {string} key */
  constructor(type, key) {
    this.#type = type;
    this.#key = key;
  }
  /** @param {Handle} handle */
  static typeOf(handle) { return handle.#type; }
  /** @param {Handle} handle */
  static label(handle) { return handle.#type === "Item" ? "$" : `${handle.#type}(${handle.#key})`; }
}

class Template {
  #id;
  /** @param {string} id */
  constructor(id) { this.#id = id; }
  /** @param {Template} template */
  static idOf(template) { return template.#id; }
}

/** @param {unknown} value @returns {string} As cluster's declarations would name it. */
function typeName(value) {
  if (value instanceof Handle) return Handle.typeOf(value);
  if (value instanceof Template) return "Template";
  if (value === null) return "null";
  return Object.entries(maths).find(([, type]) => value instanceof type)?.[0] ?? typeof value;
}

/**
 * What state or a message would hold. cluster drops or refuses what is not Sendable, and here that is an error. Only
 * an undefined inside an array or an object passes, as it then means nil either way.
 * @param {any} value @returns {any}
 */
function copySendable(value) {
  const type = typeName(value);
  if (["Vector2", "Vector3", "Quaternion"].includes(type)) return value.clone();
  if (["null", "boolean", "number", "string", "ItemHandle", "PlayerHandle"].includes(type)) return value;
  if (type !== "object" || [Map, Set, Date].some((kind) => value instanceof kind))
    throw new TypeError(`${type === "object" ? value.constructor.name : type} is not Sendable on cluster`);
  if (Array.isArray(value)) return Array.from(value, (entry) => copySendable(entry ?? null));
  const entries = Object.entries(value).filter(([, entry]) => entry !== undefined);
  return Object.fromEntries(entries.map(([key, entry]) => [key, copySendable(entry)]));
}

/** @param {string} member @param {string} types @param {any[]} given @returns {unknown[]} Copies, as Lua has them. */
function checkArguments(member, types, given) {
  const takesColor = types === RGBA && member !== "setTextColor";
  const values = takesColor && given[0] instanceof maths.Color ? Object.values(given[0]) : given;
  return types.split(" ").filter(Boolean).map((type, i) => {
    const value = values[i];
    if (type === "Sendable") return copySendable(value);
    if (typeof value === "number" && ENUMS[type]?.[value]) return ENUMS[type][value];
    if (typeName(value) !== type)
      throw new TypeError(`argument ${i + 1} of ${member} must be a ${type}, not ${typeName(value)}`);
    return value instanceof Template ? Template.idOf(value) : value.clone?.() ?? value;
  });
}

/** @param {Host} host @param {string} type @param {string} key */
function makeHandle(host, type, key) {
  const receiver = new Handle(type, key);
  const { reads, writes, fields } = DECLARED[type] ?? {};
  /** @param {string} member @param {string} how @param {string} types */
  const use = (member, how, types) => (/** @type {unknown[]} */ ...values) =>
    host.perform({ receiver, member, how, values: checkArguments(member, types, values) });
  for (const [member, types] of Object.entries({ ...reads, ...writes }))
    Object.defineProperty(receiver, member, { value: use(member, "call", types) });
  for (const [member, types] of Object.entries(fields ?? {})) {
    const set = types ? use(member, "set", types) : undefined;
    Object.defineProperty(receiver, member, { get: use(member, "get", ""), set });
  }
  if (type === "SubNode") Object.assign(receiver, { name: key });
  if (type.endsWith("Handle")) Object.assign(receiver, { id: key, type: type === "ItemHandle" ? "item" : "player" });
  return receiver;
}

/** Reading gives a copy, so changing what was read changes nothing. @param {() => Record<string, unknown>} stored */
function makeState(stored) {
  return new Proxy({}, {
    get: (_, key) => (Object.hasOwn(stored(), key) ? copySendable(stored()[String(key)]) : undefined),
    set: (_, key, value) => Reflect.set(stored(), key, copySendable(value)),
    deleteProperty: (_, key) => Reflect.deleteProperty(stored(), key),
    has: (_, key) => Object.hasOwn(stored(), key),
    ownKeys: () => Object.keys(stored()),
    getOwnPropertyDescriptor: (_, key) => Object.getOwnPropertyDescriptor(stored(), key),
  });
}

const LANGUAGE_GLOBALS = vm.runInNewContext("Object.getOwnPropertyNames(globalThis)");
const NODE_GLOBALS = Object.getOwnPropertyNames(globalThis)
  .filter((name) => name === "console" || !LANGUAGE_GLOBALS.includes(name));

/** One item's script, with its state. */
class Script {
  /** @type {Record<string, unknown>} */ state = {};
  /** @type {Record<string, unknown>} */ groupState = {};
  /** @type {Map<string, Function>} */ #callbacks = new Map();
  #isLoading = false;

  /** @param {Host} host @param {string} id */
  constructor(host, id) {
    this.host = host;
    this.item = Object.assign(makeHandle(host, "Item", ""), {
      id,
      itemHandle: makeHandle(host, "ItemHandle", id),
      state: makeState(() => this.state),
      groupState: makeState(() => this.groupState),
      log: (/** @type {unknown} */ value) => host.log(String(value)),
    });
    for (const name of CALLBACKS) {
      Reflect.set(this.item, name, (/** @type {Function} */ callback) => {
        if (!this.#isLoading) throw new Error(`${name} may be called only at the top level`);
        this.#callbacks.set(name, callback);
      });
    }
    Object.freeze(this.item);
  }

  /** Runs the top level. Node's own globals are hidden. @param {string} code @param {string} filename */
  load(code, filename) {
    const globals = {
      ...Object.fromEntries(NODE_GLOBALS.map((name) => [name, undefined])),
      ...Object.fromEntries(Object.entries(ENUMS).map(([name, keys]) =>
        [name, Object.fromEntries(keys.map((key, i) => [key, i]))])),
      ...maths,
      $: this.item,
      ItemTemplateId: Template,
      WorldItemTemplateId: Template,
      Math: Object.create(Math, { random: { value: () => this.host.random() } }),
    };
    this.#callbacks.clear();
    this.#isLoading = true;
    const body = `"use strict"; (() => { ${code}\n})();`;
    vm.compileFunction(body, Object.keys(globals), { filename })(...Object.values(globals));
    this.#isLoading = false;
  }

  /** @param {string} name @param {unknown[]} values */
  call(name, values) { this.#callbacks.get(name)?.(...values); }
}

module.exports = { DECLARED, ENUMS, Handle, RGBA, Script, makeHandle, typeName };
