/** Bad input, or a limit. The message names the cause. */
export class DroughtError extends Error {
  override name = "DroughtError";
}
