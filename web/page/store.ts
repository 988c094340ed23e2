// Holds the work and its history, and keeps both in the browser's storage.

import { button } from "./dom";
import { dismiss, dismissRemark, notify, wordsOf } from "./notice";
import { FRESH, isWork, unversioned, versioned, VIEWS, type ViewName, type Work } from "./state";

const KEY = "queens";
const MOST_UNDONE = 200;
/** So many earlier states are stored, so that work that a link replaced outlives a reload. */
const MOST_STORED = 20;

/** A state to go back or forward to, with the view in which the change was made. */
type Step = [ViewName, Work];

export class Store {
  work = FRESH;
  private past: Step[] = [];
  private future: Step[] = [];
  /** Stored work that cannot be read is left alone, as a later version of the page may read it. */
  private isStored = true;
  /** The text that this tab last stored or took up. */
  private stored?: string;

  constructor(private readonly changed: (view?: ViewName) => void) {
    this.load();
  }

  /** Takes up the stored work. A view's part that has not changed stays the same object. */
  load(): void {
    let text = null;
    try {
      if (this.isStored) text = localStorage.getItem(KEY);
      if (text === null || text === this.stored) return;
      const [work, past] = unversioned(text, "the work that this browser has stored", parse);
      const changes = Object.entries(work).filter(
        ([view, part]) => JSON.stringify(part) !== JSON.stringify(this.work[view as ViewName]),
      );
      this.work = { ...this.work, ...Object.fromEntries(changes) };
      [this.past, this.future, this.stored] = [past, [], text];
    } catch (error) {
      const remedies = text === null ? [] : [button("Discard it", () => this.discard())];
      this.stopStoring(wordsOf(error), ...remedies);
    }
  }

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  /** Makes a change that can be undone. */
  change(view: ViewName, part: Partial<Work>): void {
    this.past = [...this.past.slice(1 - MOST_UNDONE), [view, this.work]];
    this.future = [];
    dismissRemark();
    this.amend(part);
  }

  /** Makes a change that is too slight to be undone by itself. */
  amend(part: Partial<Work>, view?: ViewName): void {
    this.work = { ...this.work, ...part };
    try {
      this.stored = versioned(JSON.stringify([this.work, this.past.slice(-MOST_STORED)]));
      if (this.isStored) localStorage.setItem(KEY, this.stored);
    } catch {
      this.stopStoring("this browser has no room to store your work");
    }
    this.changed(view);
  }

  undo(): void {
    this.travel(this.past, this.future);
  }

  redo(): void {
    this.travel(this.future, this.past);
  }

  private travel(from: Step[], to: Step[]): void {
    const step = from.pop();
    if (!step) return;
    to.push([step[0], this.work]);
    dismissRemark();
    this.amend(step[1], step[0]);
  }

  private discard(): void {
    this.isStored = true;
    dismiss();
    this.amend({});
  }

  private stopStoring(why: string, ...remedies: HTMLElement[]): void {
    this.isStored = false;
    notify(
      `${why}, so what you do now will not be kept. You can still copy a link to it`,
      ...remedies,
    );
  }
}

function parse(json: string): [Work, Step[]] | undefined {
  const [work, past] = JSON.parse(json) as [unknown, Step[]];
  const isStep = ([view, work]: Step): boolean => Object.hasOwn(VIEWS, view) && isWork(work);
  return isWork(work) && past.every(isStep) ? [work, past] : undefined;
}
