// All that a visitor has done, and its form in a link or in storage. Both are opened for years, so a
// change to this shape needs a new version, and a way to read the old one.

import { LARGEST_BOARD, openBoard, type Puzzle, type Square } from "./puzzle";

const VERSION = 1;
const LONGEST_LINK = 200_000;

export const VIEWS = { explore: "Explore", play: "Play", watch: "Watch", large: "Large" };
export const KINDS = { regions: "Regions", queens: "Fixed queens", blocks: "Blocked squares" };
export const DIFFICULTIES = { easy: "Easy", medium: "Medium", hard: "Hard" };
export const METHODS = {
  backtrack: "Backtracking",
  forward: "Forward checking",
  "min-conflicts": "Min-conflicts",
  permutations: "Permutations",
};
export const JOBS = { solve: "Solve", ilp: "0-1 program", count: "Count" };
export const SIZES = {
  explore: [1, LARGEST_BOARD],
  play: [5, 14],
  watch: [4, 12],
  solve: [4, 10_000_000],
  ilp: [4, 256],
  count: [4, 26],
} as const;

export type ViewName = keyof typeof VIEWS;
export type Method = keyof typeof METHODS;
export type Job = keyof typeof JOBS;

export interface Work {
  explore: Puzzle;
  play: {
    kind: keyof typeof KINDS;
    n: number;
    difficulty: keyof typeof DIFFICULTIES;
    /** That of the puzzle, unless it came from a file. */
    seed: number | null;
    puzzle: Puzzle | null;
    placed: Square[];
    crossed: Square[];
  };
  watch: { n: number; method: Method; rival: Method | "none"; step: number };
  large: { job: Job; seed: number } & Record<Job, number>;
}

export const FRESH: Work = {
  explore: openBoard(8),
  play: {
    kind: "regions",
    n: 7,
    difficulty: "easy",
    seed: null,
    puzzle: null,
    placed: [],
    crossed: [],
  },
  watch: { n: 6, method: "backtrack", rival: "none", step: 0 },
  large: { job: "solve", seed: 1, solve: 1_000_000, ilp: 128, count: 18 },
};

type Check = (value: unknown) => boolean;

const whole =
  ([least, most]: readonly [number, number]): Check =>
  (it) =>
    Number.isInteger(it) && (it as number) >= least && (it as number) <= most;
const keyOf =
  (choices: object): Check =>
  (it) =>
    typeof it === "string" && Object.hasOwn(choices, it);
const orElse =
  (other: unknown, check: Check): Check =>
  (it) =>
    it === other || check(it);
const listOf =
  (check: Check, length?: number): Check =>
  (it) =>
    Array.isArray(it) && it.every(check) && it.length === (length ?? it.length);
const shaped =
  (checks: Record<string, Check>): Check =>
  (it) =>
    typeof it === "object" &&
    it !== null &&
    Object.keys(it).every((key) => Object.hasOwn(checks, key)) &&
    Object.entries(checks).every(([key, check]) => check((it as Record<string, unknown>)[key]));

const natural = whole([0, Number.MAX_SAFE_INTEGER]);
const squares = (n: number): Check => listOf(listOf(whole([0, n - 1]), 2));

const isPuzzle: Check = (it) => {
  const n = (it as Puzzle | undefined)?.n ?? 0;
  return shaped({
    n: whole(SIZES.explore),
    queens: squares(n),
    blocks: squares(n),
    diagonals: orElse(undefined, squares(2 * n - 1)),
    rules: orElse(undefined, keyOf({ classic: 0, toroidal: 0, super: 0 })),
    regions: orElse(
      undefined,
      listOf(
        listOf((name) => typeof name === "string", n),
        n,
      ),
    ),
  })(it);
};

export const isWork = (it: unknown): it is Work => {
  const marks = squares((it as Partial<Work> | null)?.play?.puzzle?.n ?? 0);
  return shaped({
    explore: isPuzzle,
    play: shaped({
      kind: keyOf(KINDS),
      n: whole(SIZES.play),
      difficulty: keyOf(DIFFICULTIES),
      seed: orElse(null, natural),
      puzzle: orElse(null, isPuzzle),
      placed: marks,
      crossed: marks,
    }),
    watch: shaped({
      n: whole(SIZES.watch),
      method: keyOf(METHODS),
      rival: orElse("none", keyOf(METHODS)),
      step: whole([0, 1e8]),
    }),
    large: shaped({
      job: keyOf(JOBS),
      seed: natural,
      solve: whole(SIZES.solve),
      ilp: whole(SIZES.ilp),
      count: whole(SIZES.count),
    }),
  })(it);
};

/** `text` is a version, a point and the rest. The error says `what` it is. */
export function unversioned<Value>(
  text: string,
  what: string,
  read: (rest: string) => Value | undefined,
): Value {
  const [, version, rest = ""] = /^(\d+)\.(.*)$/s.exec(text) ?? [];
  if (Number(version) > VERSION) throw new Error(`${what} is from a newer version of this page`);
  try {
    const value = Number(version) === VERSION ? read(rest) : undefined;
    if (value !== undefined) return value;
  } catch {
    // The message below covers every way to be damaged.
  }
  throw new Error(`${what} is damaged or cut short`);
}

export function versioned(rest: string): string {
  return `${VERSION}.${rest}`;
}

/** What follows the `#` of a link: the view, a slash, and the work as JSON in URL-safe base 64. */
export function toLink(view: ViewName, work: Work): string {
  const bytes = Array.from(new TextEncoder().encode(JSON.stringify(work)), (byte) =>
    String.fromCharCode(byte),
  );
  const link = `${view}/${versioned(btoa(bytes.join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""))}`;
  if (link.length > LONGEST_LINK)
    throw new Error("this work is too large for a link; save it as text");
  return link;
}

/** `text` is what follows the slash. */
export function fromLink(text: string): Work {
  if (text.length > LONGEST_LINK)
    throw new Error("this link is longer than the limit of 200,000 characters");
  return unversioned(text, "this link", (rest) => {
    const bytes = Uint8Array.from(atob(rest.replaceAll("-", "+").replaceAll("_", "/")), (it) =>
      it.charCodeAt(0),
    );
    const work: unknown = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
    return isWork(work) ? work : undefined;
  });
}
