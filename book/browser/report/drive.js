// Drives Chromium and Firefox alike. Playwright, which the book's tests use, needs a Firefox of its
// own; Puppeteer speaks WebDriver BiDi to the one that is installed.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { installed } from "../launch.js";

/** @import { Browser, Page } from "puppeteer-core" */

/** @param {"Chromium" | "Firefox"} name */
export function launch(name) {
  const executablePath = installed(name);
  if (name === "Firefox") return puppeteer.launch({ browser: "firefox", executablePath });
  const asRoot = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
  const args = ["--disable-gpu", "--disable-quic", "--disable-component-update", ...asRoot];
  return puppeteer.launch({ executablePath, args });
}

/**
 * Opens a file in a new tab and hands it to `use`. Fails on a console error, an uncaught exception,
 * a dialog or any request that is not for a file.
 * @param {Browser} browser
 * @param {string} file
 * @param {number} width
 * @param {(tab: Tab) => Promise<void>} use
 */
export async function withTab(browser, file, width, use) {
  const page = await browser.newPage();
  /** @type {string[]} */
  const trouble = [];
  try {
    page.on("console", (message) => message.type() === "error" && trouble.push(`console: ${message.text()}`));
    page.on("pageerror", (error) => trouble.push(`exception: ${error}`));
    page.on("dialog", (dialog) => {
      trouble.push(`dialog: ${dialog.message()}`);
      void dialog.dismiss();
    });
    page.on("request", (request) => /^(file|data):/.test(request.url()) || trouble.push(request.url()));
    await page.setViewport({ width, height: 800 });
    await page.goto(pathToFileURL(file).href);
    await use(new Tab(page));
  } finally {
    await page.close();
  }
  assert.deepEqual(trouble, []);
}

/** What a person can see and do in a page. */
export class Tab {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
  }

  /**
   * The text of each match that shows.
   * @param {string} selector
   */
  texts(selector) {
    return this.page.$$eval(selector, (all) =>
      all.filter((one) => one.checkVisibility()).map((one) => /** @type {HTMLElement} */ (one).innerText.trim()),
    );
  }

  /** @param {string} selector */
  async text(selector) {
    return (await this.texts(selector)).join("\n");
  }

  /**
   * Clicks the first match that shows and holds the text.
   * @param {string} selector
   */
  async click(selector, text = "") {
    const found = await this.page.evaluateHandle(
      (selector, text) =>
        [...document.querySelectorAll(selector)].find((one) => one.checkVisibility() && one.textContent.includes(text)),
      selector,
      text,
    );
    const element = /** @type {import("puppeteer-core").ElementHandle | null} */ (found.asElement());
    assert.ok(element, `no ${selector} shows "${text}"`);
    await element.evaluate((one) => one.scrollIntoView({ block: "center", inline: "center" }));
    await element.click();
  }

  /**
   * Types over what a field holds.
   * @param {string} selector
   * @param {string} text
   */
  async fill(selector, text) {
    await this.page.focus(selector);
    await this.page.$eval(selector, (field) => /** @type {HTMLInputElement} */ (field).select());
    await this.page.keyboard.type(text);
  }

  /** @param {string} selector */
  waitFor(selector) {
    return this.page.waitForSelector(selector, { visible: true });
  }

  /**
   * Whether a match lies wholly in the window, with nothing over its middle.
   * @param {string} selector
   */
  isInSight(selector) {
    return this.page.$eval(selector, (one) => {
      const { left, right, top, bottom } = one.getBoundingClientRect();
      const above = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
      return left >= 0 && right <= innerWidth && one.contains(above);
    });
  }

  /** @param {string} selector */
  scrollsSideways(selector) {
    return this.page.$eval(selector, (one) => one.scrollWidth > one.clientWidth);
  }

  /** Prints on portrait A4, and returns the text of each sheet. */
  async print() {
    const input = await this.page.pdf({ format: "A4" });
    const text = execFileSync("pdftotext", ["-layout", "-", "-"], { input, encoding: "utf8" });
    // A font may join "fi" into one character.
    return text.normalize("NFKC").split("\f").slice(0, -1);
  }
}
