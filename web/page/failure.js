// What a back end may fail with.

/** The input is bad, and would be refused again. */
export class Refusal extends Error {}

/** The back end does not answer. */
export class Unreachable extends Error {
  constructor() {
    super("the server does not answer");
  }
}
