// Opens local pages in the Chromium that is installed, and watches them for trouble.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import which from "which";

/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */

export const repository = fileURLToPath(new URL("../..", import.meta.url));

/**
 * Runs one of the workspace's programs from the repository's root, and returns what it printed.
 * @param {string} name
 * @param {string[]} words
 */
export function cargoRun(name, ...words) {
  const command = ["run", "--quiet", "--package", name, "--", ...words];
  return execFileSync("cargo", command, { cwd: repository, encoding: "utf8", maxBuffer: Infinity });
}

/** @type {Promise<Browser> | undefined} */
let browser;
after(async () => (await browser)?.close());

const PROGRAMS = {
  Chromium: ["chromium", "chromium-browser", "google-chrome"],
  Firefox: ["firefox-esr", "firefox"],
};

/**
 * The path of a browser.
 * @param {keyof typeof PROGRAMS} name
 */
export function installed(name) {
  const variable = name.toUpperCase();
  const path =
    process.env[variable] ?? PROGRAMS[name].map((file) => which.sync(file, { nothrow: true })).find(Boolean);
  assert.ok(path, `Install ${name}, or put its path in the variable ${variable}.`);
  return path;
}

function launch() {
  return chromium.launch({ executablePath: installed("Chromium"), args: ["--disable-gpu", "--disable-quic"] });
}

/**
 * Opens a file in a fresh profile and hands the page to `use`. Fails on a console error, an
 * uncaught exception, a dialog, a missing file or any request that is not for a file.
 * @param {string} file
 * @param {(page: Page) => Promise<void>} use
 * @param {BrowserContextOptions} [options] such as the viewport or the colour scheme
 */
export async function withPage(file, use, options = {}) {
  browser ??= launch();
  const context = await (await browser).newContext({ offline: true, ...options });
  /** @type {string[]} */
  const trouble = [];
  try {
    const page = await context.newPage();
    page.on("console", (message) => {
      if (message.type() === "error") trouble.push(`console: ${message.text()}`);
    });
    page.on("pageerror", (error) => trouble.push(`exception: ${error.message}`));
    page.on("dialog", (dialog) => {
      trouble.push(`dialog: ${dialog.message()}`);
      void dialog.dismiss();
    });
    page.on("request", (request) => {
      if (!/^(file|data|blob):/.test(request.url())) trouble.push(`network: ${request.url()}`);
    });
    await page.goto(pathToFileURL(file).href);
    await use(page);
  } finally {
    await context.close();
  }
  assert.deepEqual(trouble, []);
}
