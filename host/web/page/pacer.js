// Turns the display's frames into ticks, whatever its refresh rate.

export const TICK_RATE = 60;
/** The most ticks that are made up at once. A longer gap is a stall, and the game carries on from where it stopped. */
const CATCH_UP_TICKS = 6;
/** How far the game may be from the clock, so that the jitter of a 60 Hz display does not skip and double ticks. */
const SLACK_TICKS = 0.75;

export class Pacer {
  #lastMilliseconds = -Infinity;
  #owedTicks = 0;

  /**
   * How many ticks to run in the frame at this time.
   * @param {number} milliseconds
   */
  takeDue(milliseconds) {
    const passed = ((milliseconds - this.#lastMilliseconds) * TICK_RATE) / 1000;
    this.#lastMilliseconds = milliseconds;
    this.#owedTicks = passed > CATCH_UP_TICKS ? 1 : this.#owedTicks + passed;
    const usual = Math.floor(passed + 1 - SLACK_TICKS);
    const due = Math.max(0, Math.abs(this.#owedTicks - usual) < SLACK_TICKS ? usual : Math.round(this.#owedTicks));
    this.#owedTicks -= due;
    return due;
  }
}
