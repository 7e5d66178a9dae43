// Readability, with the arguments and the output of `lifestream extract --json`.
import { argv, file } from "bun";
import { readArticle } from "./article.js";

for (const path of argv.slice(2).filter((argument) => argument.includes("/"))) {
  try {
    const { title, text } = readArticle(await file(path).text());
    console.log(JSON.stringify({ file: path, title, text }));
  } catch (error) {
    console.error(`${path}: ${error}`); // a page that a peer fails on scores as empty
  }
}
