// The shapes that working without the server relies on.

/** A write that the server has not confirmed. */
interface Queued {
  order?: number;
  /** Its Idempotency-Key. */
  key: string;
  method: 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  path: string;
  body?: any;
  made_at: string;
  installation?: string;
  /** Of the link that it changes, if that was known. */
  title?: string;
  /** Why the server refused it. */
  problem?: string;
  /** It may have arrived unconfirmed, so the server has yet to be told. */
  undone?: boolean;
}

/** What a write does. `fields` are those of the entry, or of the annotation. */
interface Effect {
  kind: 'save' | 'edit' | 'place' | 'annotate' | 'unannotate';
  links: string[];
  annotation?: string;
  fields: Record<string, any>;
}

/** `stamp` differs whenever the entry has to be read again. */
type KeptArticle = { subject_id: string; card: Entry; stamp: string; bytes: number };
