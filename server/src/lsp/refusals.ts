import { LSPErrorCodes, ResponseError } from "vscode-languageserver";
import { Refusal } from "../base/refusal";

/** Answers a refusal with its own words, which the library would otherwise wrap in its own. */
export async function orRefusal<Result>(work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof Refusal ? new ResponseError(LSPErrorCodes.RequestFailed, error.message) : error;
  }
}
