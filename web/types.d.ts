// The shapes that the app relies on. Only tsc reads this file.

/** A template's `data-ref` elements. The end of a name says what kind of element it is. */
interface View {
  [name: string]: HTMLElement;
  [name: `${string}Area`]: HTMLTextAreaElement;
  [name: `${string}Button`]: HTMLButtonElement;
  [name: `${string}Dialog`]: HTMLDialogElement;
  [name: `${string}Form`]: HTMLFormElement;
  [name: `${string}Input`]: HTMLInputElement;
  [name: `${string}Link`]: HTMLAnchorElement;
  [name: `${string}Progress`]: HTMLProgressElement;
  [name: `${string}Select`]: HTMLSelectElement;
}

/** Fills `main` until `signal` aborts. May return what to call when only the query string changes. */
type OpenScreen = (main: HTMLElement, signal: AbortSignal, argument: string) => Opened | Promise<Opened>;
type Opened = void | (() => void);

type Params = Record<string, string | number | boolean | string[] | null | undefined>;
type Page<T> = { items: T[]; next: string | null };
type Marked = { text: string; match: boolean }[];
type Session = { name: string; scope: 'save' | 'read' | 'full' | 'owner'; installation: string };
type Token = {
  name: string;
  scope: string;
  created_at: string;
  signed_in_with?: string;
  made_by?: string;
  token?: string;
};
type Tag = { name: string; slug: string; links: number; user_links: number };
type Annotation = { subject_id: string; quote: string; note: string; created_at: string };
type Search = { q: string; within: string; tag: string[] };
type Chosen =
  | { subject_ids: string[] }
  | { q: string; within: string; tags: string[]; except: string[]; expect: number };

interface Entry {
  subject_id: string;
  kind: 'link' | 'note' | 'file';
  url_norm: string;
  file_name: string | null;
  file_size: number;
  media_type: string | null;
  icon?: string | null;
  thumbnail?: string | null;
  url: string;
  saved_at: string;
  members: { subject_id: string; url: string }[];
  title: string;
  user_title: string | null;
  tags: string[];
  user_tags: string[];
  note: string;
  description: string;
  read: boolean;
  archived: boolean;
  pinned: boolean;
  trashed: boolean;
  visibility: 'private' | 'unlisted' | 'public';
  share_url: string | null;
  needs_approval: boolean;
  status: 'new' | 'fetched' | 'enriched' | 'error';
  outcome: string | null;
  retry_at: string | null;
  progress: number;
  place: string | null;
  place_at: string | null;
  fetch_error: string | null;
  enrich_error: string | null;
  version: string | null;
  has_source: boolean;
  held_back: string | null;
  held_version: string | null;
  dead_since: string | null;
  dead_reason: string | null;
  summary_short: string | null;
  summary_long: string | null;
  page_description: string | null;
  language: string | null;
  author: string | null;
  published: string | null;
  site_name: string | null;
  word_count: number | null;
  truncated: boolean;
  /** A change to it has not reached the server yet. */
  waiting?: boolean;
  snippet?: Marked;
  marked_title?: Marked;
  /** Only the forgiving search gives it. */
  exact?: boolean;
}

/** What the forgiving search finds besides links. */
type Find = {
  subject_id: string;
  title: string;
  occurred_at: string;
  exact: boolean;
  snippet: Marked;
  marked_title: Marked;
} & (
  | { kind: 'annotation'; link_subject_id: string; link_title: string; url: string }
  | { kind: 'appointment' }
  | { kind: 'todo' }
  | { kind: 'sensor' }
  | { kind: 'track' }
  | { kind: 'place' }
  | { kind: 'event'; event_id: string; event_type: string }
);
type Result = Entry | Find;
type Results = Page<Result> & { searched_for?: string | null };

type Changes = Partial<Entry> & { text?: string; add_tags?: string[]; remove_tags?: string[] };

interface StoredFile {
  sha256: string;
  role: string;
  url: string | null;
  width: number;
  height: number;
}

interface FullEntry extends Entry {
  supplied: boolean;
  final_url: string | null;
  /** An article that an earlier release kept in the browser lacks these two. */
  files?: StoredFile[];
  missed_pictures?: { url: string; reason: string }[];
  /** By SHA-256, in an article that the browser keeps. */
  kept_pictures?: Record<string, Blob>;
  text_content: string | null;
  reading_html: string | null;
  annotations: Annotation[];
  pending: { task: string; attempts: number; reason: string | null; due_at: string | null }[];
}

interface Version {
  id: string;
  subject_id: string;
  shows: boolean;
  held_back: string | null;
  origin: 'fetched' | 'supplied' | 'reread';
  first_seen_at: string;
  title: string;
  word_count: number;
  sources: object[];
}

interface FullVersion extends Version {
  text_content: string | null;
  reading_html: string | null;
}

interface Check {
  whole: boolean;
  finished_at: string | null;
  problem: string | null;
  links: number;
  checked: number;
  died: number;
  revived: number;
  failing: number;
  unsure: number;
}

interface LogEvent {
  id: string;
  event_type: string;
  subject: string;
  subject_id: string;
  source: string;
  lane: string;
  occurred_at: string;
  summary: string;
  title?: string | null;
  failure: string | null;
  payload: Record<string, unknown>;
}

type TraceNode = Omit<LogEvent, 'subject' | 'payload'> & { elapsed_ms: number | null; children: TraceNode[] };
type Trace = { roots: TraceNode[]; truncated: boolean };

interface Todo {
  subject_id: string;
  title: string;
  state: string;
  project: string | null;
  labels: string[];
  due_at: string | null;
  completed_at: string | null;
}

type ImportCounts = { new: number; merged: number; unchanged: number; skipped: number };
type ImportProblem = { file?: string; line?: number; url?: string; reason: string };
type PastImport = ImportCounts & {
  format: string | null;
  correlation_id: string;
  name: string | null;
  started_at: string;
  state: string;
};

interface ImportReport extends ImportCounts {
  format: string | null;
  entries: number;
  left_out: Record<string, string[]>;
  searches: string[];
  dry_run: boolean;
  cancelled: boolean;
  warned: number;
  skips: ImportProblem[];
  warnings: ImportProblem[];
}

type DeadLetter = { hash: string; reason: string; nats_subject: string; bytes: number; failed_at: string };
type SourceReport = { last_success: string | null; waiting: string | null; note: string | null };
type Work = { task: string; lane: string; due: number; retrying: number };

interface Status {
  services: Record<string, { version: string; sources?: Record<string, SourceReport>; pictures?: { waiting: string | null } } | null>;
  stream: { error?: string; bytes?: number; lag?: Record<string, number> };
  database: {
    error?: string;
    links?: { total: number; error: number };
    events?: number;
    work?: Work[];
    paused?: string[];
  };
  model: { name: string | null; seconds_left: number | null; waiting?: string | null } | null;
  search: {
    running: boolean;
    behind: number;
    events: number;
    unembedded: number;
    model: string | null;
    renewing: string | null;
    waiting: string | null;
  };
}

interface Window {
  trustedTypes?: { createPolicy<Rules>(name: string, rules: Rules): Rules };
}
