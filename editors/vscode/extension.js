// Starts `rulepress lsp` once a window has a book in it. All the help comes from that server.

const { execFile } = require("node:child_process");
const { existsSync } = require("node:fs");
const { homedir } = require("node:os");
const path = require("node:path");
const { promisify } = require("node:util");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

const SOURCES = { scheme: "file", pattern: "**/rules_src/**" };
const IN_VENV = process.platform === "win32" ? ".venv/Scripts/rulepress.exe" : ".venv/bin/rulepress";

/** @type {Promise<LanguageClient | undefined> | undefined} Unset until a book is seen. */
let running;
/** @type {vscode.LogOutputChannel | undefined} */
let log;

/** @param {vscode.ExtensionContext} context */
async function activate(context) {
  const startOnce = () => (running ??= start());
  const startFor = (document) => vscode.languages.match(SOURCES, document) && startOnce();
  context.subscriptions.push(
    vscode.commands.registerCommand("rulepress.restart", restart),
    vscode.workspace.onDidOpenTextDocument(startFor),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (running && change.affectsConfiguration("rulepress.path")) restart();
    }),
  );
  vscode.workspace.textDocuments.forEach(startFor);
  const books = await vscode.workspace.findFiles("**/rules_src/*/book.{yaml,yml}", undefined, 1);
  if (books.length) startOnce();
}

async function deactivate() {
  await stop(running);
}

function restart() {
  running = stop(running).then(start);
}

/** @param {typeof running} starting */
async function stop(starting) {
  await (await starting)?.dispose().catch(() => {}); // it has crashed, or was slow and is killed
}

/** Returns the client, or nothing once the author is told why there is none. */
async function start() {
  const command = findProgram();
  log ??= vscode.window.createOutputChannel("Rulepress", { log: true });
  try {
    await promisify(execFile)(command, ["lsp", "--help"]);
    const options = { documentSelector: [SOURCES], outputChannel: log };
    const client = new LanguageClient("rulepress", "Rulepress", { command, args: ["lsp"] }, options);
    await client.start();
    return client;
  } catch (error) {
    log.error(String(error));
    offerToChoose(command);
  }
}

/** Returns the program of the setting, or of a `.venv` in or above a folder, or on the PATH. */
function findProgram() {
  const folders = (vscode.workspace.workspaceFolders ?? []).map((folder) => folder.uri.fsPath);
  const chosen = vscode.workspace.getConfiguration("rulepress").get("path");
  if (chosen) {
    const isBare = path.basename(chosen) === chosen;
    return isBare ? chosen : path.resolve(folders[0] ?? "", chosen.replace(/^~/, homedir()));
  }
  const inVenvs = folders.flatMap(upToProject).map((folder) => path.join(folder, IN_VENV));
  return inVenvs.find(existsSync) ?? "rulepress";
}

/** Returns the folder, and the project's own if the folder is among its sources. */
function upToProject(folder) {
  const parts = folder.split(path.sep);
  const at = parts.lastIndexOf("rules_src");
  return at < 0 ? [folder] : [folder, parts.slice(0, at).join(path.sep)];
}

/** @param {string} command */
async function offerToChoose(command) {
  const message = `"${command} lsp" cannot be run. Install or upgrade Rulepress, or say where it is.`;
  if (!(await vscode.window.showErrorMessage(message, "Choose the Program"))) return;
  const [file] = (await vscode.window.showOpenDialog({ title: "The rulepress program" })) ?? [];
  const settings = vscode.workspace.getConfiguration("rulepress");
  if (file) await settings.update("path", file.fsPath, vscode.ConfigurationTarget.Global);
}

module.exports = { activate, deactivate };
