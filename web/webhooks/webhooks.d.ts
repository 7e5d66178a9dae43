// Only tsc reads this file.

interface Webhook {
  subject_id: string;
  name: string;
  url?: string;
  event_types: string[];
  q: string | null;
  imports: boolean;
  paused: boolean;
  waiting: number;
  last_delivered_at: string | null;
  failing_since: string | null;
  failure: string | null;
}

interface Status {
  webhooks?: Webhook[];
}
