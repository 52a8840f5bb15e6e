export type * from "./answers";
export type { Log } from "./call";
export * from "./commands";
export { DroughtError } from "./error";
export type * from "./settings";
export * from "./testing";
