/** By language and key. The server and the site's build make this module from words/catalogues. */
export const TEXTS: Record<string, Record<string, string>>;
