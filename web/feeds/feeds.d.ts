// Feeds and their items, as the API gives them.

interface Subscription {
  subject_id: string;
  /** Null for a token that may only read. */
  url: string | null;
  host: string;
  title: string;
  custom_title: string | null;
  site_url: string | null;
  tags: string[];
  save: boolean;
  status: 'new' | 'ok' | 'failing';
  problem: string | null;
  failing_since: string | null;
  retry_at: string | null;
  last_item_at: string | null;
  waiting: number;
}

interface FeedItem {
  subject_id: string;
  feed_id: string;
  feed_title: string;
  url: string;
  title: string;
  summary: string;
  author: string;
  published: string | null;
  found_at: string;
  state: 'waiting' | 'saved' | 'dismissed' | 'earlier';
  link_id: string;
  in_library: boolean;
  /** In the order by nearness: the entry that it is most like. */
  near?: { subject_id: string; title: string } | null;
}

type ItemPage = Page<FeedItem> & { total: number; as_of: string | null };
type Decision = 'save' | 'dismiss' | 'restore';
type Receipt = { correlation_id: string | null };
