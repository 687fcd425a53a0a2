import { inputError } from '../../core/errors.ts';
import { relevantPart, type Task } from '../task.ts';
import { ground } from './ground.ts';
import { readModel } from './parse.ts';
import { TooLarge } from './reach.ts';
import { parseForms } from './syntax.ts';

/** Parses and grounds once. Throws an `InputError`, in which the files have the names given. */
export function readPddl(
  domain: string,
  problem: string,
  { domainFile = '<domain>', problemFile = '<problem>' } = {},
): Task {
  const model = readModel(parseForms(domain, domainFile), parseForms(problem, problemFile));
  try {
    return relevantPart(ground(model));
  } catch (cause) {
    throw cause instanceof TooLarge ? inputError(problemFile, `this task is too large: ${cause.message}.`) : cause;
  }
}
