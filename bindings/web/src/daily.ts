// The day of a daily puzzle.
import { Refusal } from "./protocol";

/** The date in UTC, so that everyone has the same puzzle at the same moment. */
export function today(): string {
  return new Date().toISOString().slice(0, 10);
}

/** The day that a link names, if any. One without a date, such as `daily=true`, means today. */
export function dayOf(daily = ""): string {
  if (!/^\d+-\d+-\d+$/.test(daily)) return daily && today();
  // A date such as 30 February is either invalid or read as one in March.
  if (new Date(daily).toJSON()?.slice(0, 10) !== daily) throw new Refusal(`the link's date, ${daily}, is no day of the calendar; write one as ${today()}`);
  return daily;
}
