// `cargo site` writes this module.

/** The address of the server for Friend, if there is one. */
export const SERVER: string | null;
/** Answers that need no engine, by their route and body. */
export const ANSWERS: Record<string, object | undefined>;

declare global {
  /** What it puts before the text of the service worker. */
  const SITE: { version: string; page: string; files: string[] };
}
