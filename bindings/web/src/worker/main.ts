// Runs the engine off the page's thread.
import { InputError, LimitError, load } from "make24/manual";
import { type FromWorker, type Questions, Refusal, type ToWorker } from "../protocol";
import { nearest, read, simplest, solutions, solve } from "./answers";
import { deal, level } from "./deals";
import { compare, enumeration, fill, reach, tables } from "./explore";
import { check, position } from "./play";

type Answers = { [Q in keyof Questions]: (request: Questions[Q][0]) => Questions[Q][1] };

const ANSWERS: Answers = { read, level, solve, nearest, solutions, simplest, check, position, deal, reach, tables, fill, enumeration, compare };

function reply({ question, request }: ToWorker): FromWorker {
  try {
    return { answer: ANSWERS[question](request as never) };
  } catch (error) {
    if (error instanceof Refusal) return { error: error.message, field: error.field };
    if (error instanceof InputError || error instanceof LimitError) return { error: error.message, field: null };
    throw error;
  }
}

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  load(data.module);
  postMessage(reply(data));
});
