select in_step(), exists (select from checkpoint where erase_from is not null)
