// The shapes that only the reader relies on.

/** A highlight from an import or an earlier release may have any of these, or none. */
type Anchor = { prefix?: string; suffix?: string; occurrence?: number };

/** The words at the top of the screen, and how far into the text they are: 1 once its end is on show. */
type Place = { progress: number; text: string };

/** An annotation, or what is to become one. */
interface Passage {
  subject_id?: string;
  quote: string;
  note: string;
  anchor?: Anchor;
  created_at?: string;
  waiting?: boolean;
}

interface Findings {
  agent: string;
  title: string;
  text: string;
  url: string | null;
}

interface FullEntry {
  /** An article that an earlier release kept in the browser lacks them. */
  findings?: Findings[];
}
