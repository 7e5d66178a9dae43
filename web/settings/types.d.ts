// What the settings need of the server's answers, beyond the app's common shapes. Only tsc reads this file.

interface ImportReport {
  kept_private: number;
  shared: number;
}

type FullStatus = Status & {
  failing_feeds: { subject_id: string; title: string; problem: string; failing_since: string }[];
  database: {
    enrich_failures?: number;
    forgetting?: {
      erasing: boolean;
      scrubbing: boolean;
      obstacle: string | null;
      files: number;
      files_obstacle: string | null;
    };
  };
  model: { seconds_per_call?: number | null } | null;
};
