// What the scripts use of their packages, so that checking them needs none installed.
declare module "bun" {
  export const argv: string[];
  export function file(path: string): { text(): Promise<string> };
  export const SQL: new (url: string) => {
    (text: TemplateStringsArray, ...values: unknown[]): Promise<unknown[]>;
    close(): Promise<void>;
  };
}

declare module "linkedom" {
  export function parseHTML(html: string): { document: Document };
}

declare module "@mozilla/readability" {
  export class Readability {
    constructor(document: Document);
    parse(): { title: string; textContent: string; content: string } | null;
  }
}
