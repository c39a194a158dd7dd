/** A whole number: a `bigint` only beyond `Number.MAX_SAFE_INTEGER`. */
export type Int = number | bigint;

/** Any number: a plain one wherever that prints exactly, as 0.4 does. */
export type Exact = Int | Fraction;

/** Where dice come from: a script, or a function like `Math.random`. */
export type Rng = Rolls | (() => number);

/** A number that no plain number spells, such as a third. */
export interface Fraction {
  readonly numerator: bigint;
  readonly denominator: bigint;
  /** The nearest plain number. */
  valueOf(): number;
  toString(): string;
}

/** Dice not yet rolled. */
export interface Dice {
  roll(rng?: Rng): Int;
  toString(): string;
}

export interface Table<Row> extends Iterable<Row> {
  readonly name: string;
  readonly rows: readonly Row[];
  /** The row with this key, or whose range holds this number (a pair, with two axes). */
  get(key: string | Exact | boolean | Dice | readonly Int[] | readonly [Int, string] | Row): Row;
  has(key: unknown): boolean;
}

/** Cards that are dealt without replacement. */
export interface Deck<Row> {
  /** How many cards are left. */
  readonly left: number;
  /** The cards that are left, in written order. */
  readonly cards: Row[];
  /** Takes out `n` cards at random, or one. */
  draw(n?: Int): Row[];
  /** Takes out one copy of this card. */
  remove(card: Row): void;
  /** Puts every card back. */
  shuffle(): void;
}

/** Dice already rolled: one number for each physical die, in order. */
export declare class Rolls {
  constructor(rolls: Iterable<Int>);
  /** The rolls that no die has taken yet. */
  readonly unused: Int[];
}

/** A bad input, a bad scripted roll, or a rule that cannot be worked out. */
export declare class RuleError extends Error {}
