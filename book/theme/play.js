// Runs the figures to play with. Rust has drawn every frame and worked out every attack already
// (see exercises/support/src/play/), so this script only shows and hides what it is given.
// The page of `grader show` has it too.
"use strict";

/** @typedef {{ frames: number, first: number, wrong: number | undefined }} Scene */

// A block keeps these names apart from those of mdBook's scripts.
{
  /**
   * @param {Element} parent
   * @param {string} selector
   * @returns {HTMLElement[]}
   */
  const all = (parent, selector) => Array.from(parent.querySelectorAll(selector));

  /** @type {(list: string | undefined) => number[]} */
  const numbers = (list) => (list ? list.split(" ").map(Number) : []);

  /** @type {(figure: HTMLElement, words: string) => void} */
  const speak = (figure, words) => {
    all(figure, ".spoken")[0].textContent = words;
  };

  /**
   * mdBook turns the page on an arrow key, so a key that a figure uses must go no further.
   * @param {HTMLElement} figure
   * @param {Record<string, (() => void) | undefined>} keys
   * @param {AbortSignal} signal
   */
  const bindKeys = (figure, keys, signal) => {
    /** @param {KeyboardEvent} event */
    const onKey = (event) => {
      if (event.altKey || event.ctrlKey || event.metaKey) return;
      if (event.key.startsWith("Arrow")) event.stopPropagation();
      const action = keys[event.key];
      const isNative = event.target instanceof Element && event.target.matches("select, input");
      if (!action || isNative) return;
      event.preventDefault();
      action();
    };
    figure.addEventListener("keydown", onKey, { signal });
  };

  /**
   * @param {HTMLElement} figure
   * @param {Record<string, () => void>} actions
   * @param {AbortSignal} signal
   */
  const bindButtons = (figure, actions, signal) => {
    for (const button of all(figure, "[data-action]")) {
      button.addEventListener("click", actions[button.dataset.action ?? ""], { signal });
    }
  };

  /**
   * Returns a function that shows one frame of the film on the stage, and returns its words.
   * @param {HTMLElement} stage
   * @returns {(frame: number) => string}
   */
  const projector = (stage) => {
    const parts = all(stage, "[data-on]").map((part) => ({
      part,
      changes: numbers(part.dataset.on),
    }));
    return (frame) => {
      for (const { part, changes } of parts) {
        // An element comes and goes in turn, and its last change takes it away.
        part.classList.toggle("off", changes.findIndex((change) => change > frame) % 2 !== 1);
      }
      return all(stage, ".narration > span:not(.off), .narration > b > span:not(.off)")
        .map((words) => words.textContent)
        .join(" ");
    };
  };

  /** @typedef {(figure: HTMLElement, stage: HTMLElement, scene: Scene, signal: AbortSignal) => void} Player */

  /** @type {Player} */
  const stepper = (figure, stage, scene, signal) => {
    const project = projector(stage);
    const slider = /** @type {HTMLInputElement} */ (all(figure, "input")[0]);
    const [start, back, play, forward, end] = all(figure, "[data-action]");
    const speed = /** @type {HTMLSelectElement} */ (all(figure, ".speed")[0]);
    const last = scene.frames - 1;
    let frame = 0;
    let timer = 0;

    /** @param {number} wanted */
    const show = (wanted) => {
      frame = Math.max(0, Math.min(last, wanted));
      slider.value = String(frame);
      all(figure, ".position")[0].textContent = `${frame} / ${last}`;
      // A disabled button would drop the keyboard's focus.
      start.ariaDisabled = back.ariaDisabled = String(frame === 0);
      forward.ariaDisabled = end.ariaDisabled = String(frame === last);
      figure.classList.toggle("at-wrong", frame === scene.wrong);
      const words = project(frame);
      followTree(stage);
      return words;
    };
    const pause = () => {
      clearInterval(timer);
      timer = 0;
      play.textContent = "Play";
    };
    /** @param {number} wanted */
    const goTo = (wanted) => {
      pause();
      speak(figure, show(wanted));
    };
    const run = () => {
      clearInterval(timer);
      // Slow enough to read when there are few steps, and about a minute for the longest search.
      const interval = Math.min(900, 60_000 / last) / Number(speed.value);
      const stops = () => frame + 1 >= last || frame + 1 === scene.wrong;
      timer = window.setInterval(() => (stops() ? goTo : show)(frame + 1), interval);
    };
    const playOrPause = () => {
      if (timer) return goTo(frame);
      show(frame === last ? 0 : frame);
      play.textContent = "Pause";
      run();
    };

    const actions = {
      start: () => goTo(0),
      back: () => goTo(frame - 1),
      play: playOrPause,
      forward: () => goTo(frame + 1),
      end: () => goTo(last),
      wrong: () => goTo(scene.wrong ?? 0),
    };
    bindButtons(figure, actions, signal);
    const keys = {
      Home: actions.start,
      ArrowLeft: actions.back,
      ArrowRight: actions.forward,
      End: actions.end,
    };
    bindKeys(figure, keys, signal);
    slider.max = String(last);
    slider.addEventListener("input", () => goTo(slider.valueAsNumber), { signal });
    speed.addEventListener("change", () => timer && run(), { signal });
    signal.addEventListener("abort", pause);
    show(scene.first);
  };

  /**
   * On a narrow screen, keeps the growing end of the tree in view.
   * @param {HTMLElement} stage
   */
  const followTree = (stage) => {
    for (const pane of all(stage, ".scrolls")) {
      const edges = all(pane, ".node:not(.off)").map((node) => node.getBoundingClientRect().right);
      const overhang = Math.max(0, ...edges) + 30 - pane.getBoundingClientRect().right;
      pane.scrollLeft += overhang;
    }
  };

  /** @type {Player} */
  const symmetries = (figure, stage, _scene, signal) => {
    const project = projector(stage);
    const images = all(stage, "[data-frame]");
    const board = () => all(stage, "[data-turn]:not(.off)")[0];

    /** @param {number} frame */
    const show = (frame) => {
      images.forEach((image, index) => (image.ariaCurrent = String(index === frame)));
      return project(frame);
    };
    /** @type {(frame: number) => void} */
    const goTo = (frame) => speak(figure, show(frame));
    /** @type {(name: string, before: string) => void} */
    const move = (name, before) => {
      goTo(Number(board().dataset[name]));
      if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
      board().animate({ transform: [before, "none"] }, { duration: 450, easing: "ease-in-out" });
    };

    const turn = () => move("turn", "rotate(-90deg)");
    const mirror = () => move("mirror", "rotateY(180deg)");
    bindButtons(figure, { turn, mirror, start: () => goTo(0) }, signal);
    bindKeys(figure, {}, signal);
    images.forEach((image, frame) => image.addEventListener("click", () => goTo(frame)));
    show(0);
  };

  /** @type {Player} */
  const attacks = (figure, stage, _scene, signal) => {
    const squares = all(stage, "[data-attacks]");
    const n = Math.sqrt(squares.length);
    /** @type {Set<number>} */
    const queens = new Set();
    let cursor = 0;

    const show = () => {
      const attacked = new Set(
        [...queens].flatMap((queen) => numbers(squares[queen].dataset.attacks)),
      );
      squares.forEach((square, index) => {
        square.ariaPressed = String(queens.has(index));
        square.ariaLabel = `${square.dataset.name}, ${attacked.has(index) ? "attacked" : "safe"}`;
        square.classList.toggle("attacked", attacked.has(index));
        square.tabIndex = index === cursor ? 0 : -1;
      });
      const clashing = [...queens].filter((queen) => attacked.has(queen)).length;
      const free = squares.length - new Set([...attacked, ...queens]).size;
      let words = `Queens: ${queens.size} of ${n}. Safe squares left: ${free}.`;
      if (clashing) words = `${clashing} queens are under attack. Lift one of them.`;
      else if (queens.size === n) words = `Solved: ${n} queens, and none attacks another.`;
      else if (!free) words += " This is a dead end: lift a queen and choose again.";
      all(stage, ".narration")[0].textContent = words;
      return words;
    };
    /** @param {number} index */
    const toggle = (index) => {
      cursor = index;
      if (!queens.delete(index)) queens.add(index);
      speak(figure, show());
    };
    /** @type {(down: number, right: number) => () => void} */
    const step = (down, right) => () => {
      const [row, column] = [Math.floor(cursor / n) + down, (cursor % n) + right];
      if (row >= 0 && row < n && column >= 0 && column < n) cursor = row * n + column;
      show();
      squares[cursor].focus();
    };
    const clear = () => {
      queens.clear();
      speak(figure, show());
    };

    const place = () => toggle(cursor);
    const arrows = {
      ArrowUp: step(-1, 0),
      ArrowDown: step(1, 0),
      ArrowLeft: step(0, -1),
      ArrowRight: step(0, 1),
    };
    bindKeys(stage, { ...arrows, Enter: place, " ": place }, signal);
    bindKeys(figure, {}, signal);
    bindButtons(figure, { clear }, signal);
    squares.forEach((square, index) => {
      square.addEventListener("click", () => toggle(index));
      // A screen reader can move the focus without a key.
      square.addEventListener("focusin", () => (cursor = index));
    });
    show();
  };

  /** @type {Record<string, Player | undefined>} */
  const players = { attacks, symmetries };

  for (const figure of all(document.body, "[data-figure]")) {
    const scenes = all(figure, "script");
    const menu = /** @type {HTMLSelectElement} */ (all(figure, "select")[0]);
    const [stage] = all(figure, ".stage");
    const player = players[figure.dataset.figure ?? ""] ?? stepper;
    let showing = new AbortController();
    let chosen = -1;

    const showScene = () => {
      showing.abort();
      showing = new AbortController();
      const { dataset, textContent } = scenes[menu.selectedIndex];
      const frames = Number(dataset.frames);
      // Scenes of one length are there to be compared, so the step stays.
      const slider = figure.querySelector("input");
      const isOther = chosen !== menu.selectedIndex;
      const first = isOther && slider?.max === String(frames - 1) ? slider.valueAsNumber : 0;
      chosen = menu.selectedIndex;
      stage.innerHTML = textContent ?? "";
      player(figure, stage, { frames, first, wrong: numbers(dataset.wrong)[0] }, showing.signal);
    };
    figure.classList.add("running");
    menu.addEventListener("change", showScene);
    showScene();
  }
}
