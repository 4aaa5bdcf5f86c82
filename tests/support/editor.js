// An editor's side of `itemlab debug`, on Microsoft's client for the protocol.
"use strict";

const assert = require("node:assert/strict");
const { spawn, execFileSync } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { DebugClient } = require("@vscode/debugadapter-testsupport");

const ROOT = path.resolve(__dirname, "../..");
const PATIENCE = 90_000; // ms; it only ends a test that has already failed

class Editor extends DebugClient {
  // `files` go into a scratch folder. The folder and the program end with the test.
  constructor(test, files = {}) {
    super(process.env.ITEMLAB, "debug", "itemlab");
    this.defaultTimeout = PATIENCE;
    this.folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "itemlab-")));
    for (const [name, text] of Object.entries(files)) this.save(name, text);
    this.output = "";
    this.on("output", ({ body }) => (this.output += body.output));
    // DebugClient.start would hide the exit status, which is how a sanitizer reports.
    this.process = spawn(process.env.ITEMLAB, ["debug"], { stdio: ["pipe", "pipe", "inherit"] });
    this.ended = once(this.process, "exit");
    this.connect(this.process.stdout, this.process.stdin);
    test.after(async () => {
      const timer = setTimeout(() => this.process.kill("SIGKILL"), PATIENCE);
      this.process.stdin.end();
      const [status] = await this.ended;
      clearTimeout(timer);
      fs.rmSync(this.folder, { recursive: true });
      assert.equal(status, 0);
    });
  }

  file(name) {
    return path.resolve(this.folder, name.replace(/^Z:/, "")); // Wine's name for the root
  }

  read(name) {
    return fs.readFileSync(this.file(name), "utf8");
  }

  save(name, text) {
    fs.writeFileSync(this.file(name), text);
  }

  // The first line that holds the text.
  lineOf(name, text) {
    const line = this.read(name).split("\n").findIndex((each) => each.includes(text)) + 1;
    assert.ok(line > 0, `${name} does not hold ${text}`);
    return line;
  }

  // Runs itemlab with no debugger.
  runPlain(...args) {
    return execFileSync(process.env.ITEMLAB, args, { cwd: this.folder, encoding: "utf8" });
  }

  async ask(command, args = {}) {
    return (await this.send(command, { threadId: 1, ...args })).body;
  }

  // Up to where an editor sends its breakpoints.
  async open(program, args, more = {}) {
    const initialized = this.waitForEvent("initialized");
    this.capabilities = (await this.initializeRequest()).body;
    await Promise.all([this.launchRequest({ program, args, cwd: this.folder, ...more }), initialized]);
  }

  // Each breakpoint gives its line as `at`, a text on it.
  async breakIn(name, ...wanted) {
    const breakpoints = wanted.map(({ at, ...rest }) => ({ line: this.lineOf(name, at), ...rest }));
    return (await this.ask("setBreakpoints", { source: { path: this.file(name) }, breakpoints })).breakpoints;
  }

  async breakOnChange(key) {
    const { variablesReference } = await this.scope("item.state");
    const { dataId } = await this.ask("dataBreakpointInfo", { variablesReference, name: key });
    const { breakpoints } = await this.ask("setDataBreakpoints", { breakpoints: [{ dataId }] });
    assert.ok(breakpoints[0].verified);
  }

  // Waits for the next stop. `code` is the text of its line.
  async nextStop() {
    const { body } = await this.waitForEvent("stopped");
    this.frames = (await this.ask("stackTrace")).stackFrames;
    const [{ name, source, line }] = this.frames;
    const [, item, tick] = /\((.*), tick (\d+)\)$/.exec(name);
    const code = this.read(source.path).split("\n")[line - 1].trim();
    return { ...body, item, tick: Number(tick), file: source.name, line, code };
  }

  // Sends the request, and checks those members of the stop that follows.
  async go(command, expected = {}) {
    const [stop] = await Promise.all([this.nextStop(), this.ask(command)]);
    for (const [key, value] of Object.entries(expected))
      assert.equal(stop[key], value, `${command}: ${key} should be ${value} in ${JSON.stringify(stop)}`);
    return stop;
  }

  // Sends the request, and gives the run's exit status.
  async finish(command) {
    const events = [this.waitForEvent("exited"), this.waitForEvent("terminated")];
    const [exited] = await Promise.all([...events, this.ask(command)]);
    return exited.body.exitCode;
  }

  async scope(name, frame = 0) {
    const { scopes } = await this.ask("scopes", { frameId: this.frames[frame].id });
    return scopes.find((scope) => scope.name === name);
  }

  // A scope's variables, as their texts by name.
  async values(name, frame = 0) {
    const { variablesReference } = await this.scope(name, frame);
    const { variables } = await this.ask("variables", { variablesReference });
    return Object.fromEntries(variables.map((variable) => [variable.name, variable.value]));
  }

  async look(expression, frame = 0, context = "watch") {
    return (await this.ask("evaluate", { expression, frameId: this.frames[frame].id, context })).result;
  }
}

async function until(isMet) {
  for (const end = Date.now() + PATIENCE; !isMet(); ) {
    assert.ok(Date.now() < end, `never true: ${isMet}`);
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
}

module.exports = { Editor, ROOT, until };
