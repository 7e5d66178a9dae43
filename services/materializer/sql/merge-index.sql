select gin_clean_pending_list('links_tags_idx')
