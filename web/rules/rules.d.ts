interface RuleChanges {
  add_tags?: string[];
  remove_tags?: string[];
  read?: boolean;
  archived?: boolean;
  pinned?: boolean;
  visibility?: 'private';
  title?: string;
  note?: string;
  description?: string;
}

interface Rule {
  subject_id: string;
  name: string;
  q: string;
  changes: RuleChanges;
  summary: string;
  paused: boolean;
  acted_at: string | null;
  problem: string | null;
}
