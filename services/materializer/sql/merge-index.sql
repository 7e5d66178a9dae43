select gin_clean_pending_list('search_words_idx'), gin_clean_pending_list('links_tags_idx')
