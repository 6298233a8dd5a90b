// Starts `retina lsp`, which does all the work.

import { execFile } from "node:child_process";
import { promisify } from "node:util";

import { commands, type ExtensionContext, window, workspace, type WorkspaceConfiguration } from "vscode";
import { DidChangeConfigurationNotification, LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;
/** Starts and stops take turns, so that two servers never run at once. */
let latest: Promise<void> = Promise.resolve();

export function activate(context: ExtensionContext): void {
  const restart = (): void => {
    latest = latest.then(stop).then(start, start);
  };
  context.subscriptions.push(
    workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("retina.path")) restart();
      else if (change.affectsConfiguration("retina")) {
        void client?.sendNotification(DidChangeConfigurationNotification.type, { settings: settings() });
      }
    }),
  );
  restart();
}

export function deactivate(): Promise<void> {
  return latest.then(stop);
}

function settings(): WorkspaceConfiguration {
  return workspace.getConfiguration("retina");
}

async function start(): Promise<void> {
  const command = settings().get("path", "retina");
  try {
    // The client would report a missing program as a crash of the server, several times over.
    await promisify(execFile)(command, ["help", "lsp"]);
  } catch {
    void offerSettings(`Retina cannot run "${command} lsp". Install retina, or say where it is.`);
    return;
  }
  client = new LanguageClient(
    "retina",
    "Retina",
    { command, args: ["lsp", "--stdio"] },
    {
      documentSelector: [{ language: "retina" }],
      initializationOptions: settings,
    },
  );
  await client.start();
}

async function stop(): Promise<void> {
  const running = client;
  client = undefined;
  await running?.dispose();
}

async function offerSettings(message: string): Promise<void> {
  if (await window.showErrorMessage(message, "Open Settings")) {
    await commands.executeCommand("workbench.action.openSettings", "retina.path");
  }
}
