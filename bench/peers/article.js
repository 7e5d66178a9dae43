import { Readability } from "@mozilla/readability";
import { parseHTML } from "linkedom";

/** @param {string} html */
export function readArticle(html) {
  const article = new Readability(parseHTML(html).document).parse();
  return { title: article?.title ?? "", text: article?.textContent ?? "", html: article?.content ?? "" };
}
