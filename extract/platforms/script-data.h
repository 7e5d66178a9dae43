/* The article that a page holds only as JSON, for its scripts to show. */
#pragma once

#include "extract/article.h"

/* The article as markup, or NULL. It is the one that bears the title of @article. If the page @is_empty it
 * may also be the only one that there is, and then gives @article its title. */
GString *ls_script_data_markup(const LsDocument *document, LsArticle *article, bool is_empty);
