// The plain script that lifestream's pipeline is timed beside: fetch, Readability, insert and index.
// Usage: bun pipeline.js DATABASE_URL FILE_OF_URLS
import { argv, file, SQL } from "bun";
import { readArticle } from "./article.js";

const AT_ONCE = 32;
const sql = new SQL(argv[2]);
const urls = (await file(argv[3]).text()).trim().split("\n");

await sql`create table public.script_pages (url text primary key, title text, text text, html text,
            words tsvector generated always as (to_tsvector('english', title || ' ' || text)) stored)`;
await sql`create index on public.script_pages using gin (words)`;

async function work() {
  for (let url = urls.pop(); url; url = urls.pop()) {
    const { title, text, html } = readArticle(await (await fetch(url)).text());
    await sql`insert into public.script_pages values (${url}, ${title}, ${text}, ${html})`;
  }
}

await Promise.all(Array.from({ length: AT_ONCE }, work));
await sql.close();
