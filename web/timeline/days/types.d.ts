interface DayItem {
  occurred_at: string;
  ended_at?: string;
  all_day?: boolean;
  kind?: string;
  subject_id: string | null;
  icon?: string;
  verb?: string;
  title: string;
  detail?: string;
  quote?: string;
  note?: string;
  path?: string;
  count?: number;
  parts?: DayItem[];
}

interface DaySection {
  kind: string;
  icon?: string;
  title: string;
  path?: string;
  entries: { title: string; detail?: string; path?: string }[];
}

interface DayActivity {
  date: string;
  level: number;
  summary: string;
}

interface Period {
  date: string;
  unit: 'day' | 'week' | 'month' | 'year';
  since: string;
  until: string;
  previous: string | null;
  next: string | null;
  summary?: string;
  items?: DayItem[];
  sections?: DaySection[];
  days?: DayActivity[];
}
