// What the settings need of the server's answers, beyond the app's common shapes. Only tsc reads this file.

interface ImportReport {
  kept_private: number;
  shared: number;
}

type FullStatus = Status & {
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
