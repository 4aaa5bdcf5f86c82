// Tells VS Code how to start `itemlab debug`, which does all of the debugging.
"use strict";

const fs = require("node:fs");
const path = require("node:path");
const vscode = require("vscode");

/**
 * @param {string} file
 * @returns {boolean}
 */
function isProgram(file) {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}

/**
 * `itemlab new` writes its own path as `executable`. That path is wrong on another machine, so PATH comes next.
 * @param {vscode.DebugConfiguration} configuration
 * @returns {string}
 */
function findItemlab({ executable, cwd }) {
  const named = executable ? [path.resolve(cwd ?? "", executable)] : [];
  const folders = (process.env.PATH ?? "").split(path.delimiter).filter(path.isAbsolute);
  const name = process.platform === "win32" ? "itemlab.exe" : "itemlab";
  const found = [...named, ...folders.map((folder) => path.join(folder, name))].find(isProgram);
  if (found) return found;
  const places = named.length > 0 ? `at ${named[0]}, or on PATH` : "on PATH";
  throw new Error(`There is no itemlab ${places}. Set "executable" in launch.json to the program's path.`);
}

/**
 * With no launch.json, F5 runs the folder's scene, or else the open file.
 * @param {vscode.WorkspaceFolder | undefined} folder
 * @param {vscode.DebugConfiguration} configuration
 * @returns {vscode.DebugConfiguration}
 */
function resolveDebugConfiguration(folder, configuration) {
  const cwd = folder?.uri.fsPath;
  const program = cwd && fs.existsSync(path.join(cwd, "main.scene.lua")) ? cwd : "${file}";
  const defaults = { type: "itemlab", request: "launch", name: "itemlab", program, cwd };
  return { ...defaults, ...configuration };
}

/**
 * @param {vscode.DebugSession} session
 * @returns {vscode.DebugAdapterExecutable}
 */
function createDebugAdapterDescriptor(session) {
  return new vscode.DebugAdapterExecutable(findItemlab(session.configuration), ["debug"]);
}

/** @param {vscode.ExtensionContext} context */
exports.activate = (context) => {
  context.subscriptions.push(
    vscode.debug.registerDebugConfigurationProvider("itemlab", { resolveDebugConfiguration }),
    vscode.debug.registerDebugAdapterDescriptorFactory("itemlab", { createDebugAdapterDescriptor }),
  );
};
