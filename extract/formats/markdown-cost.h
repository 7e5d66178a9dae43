/* md4c's work can grow with the square of its input. */
#pragma once

#include <stdbool.h>

/* Whether it renders @markdown, in GitHub's dialect, in little time and memory. */
bool ls_markdown_is_affordable(const char *markdown);
