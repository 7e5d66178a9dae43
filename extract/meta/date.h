/* Dates as pages write them. */
#pragma once

/* The first date in @text, as YYYY-MM-DD. NULL if @text is NULL or has none. It reads 2025-03-04,
 * 2025/3/4, 4.3.2025, 2025年3月4日, and "March 4, 2025" or "4. März 2025" in the main European
 * languages; not 3/4/2025, which is two different days. */
char *ls_date_find(const char *text);
