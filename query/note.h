/* A note's Markdown, rendered. */
#pragma once

/* HTML in which nothing can run: markup that was typed shows as text, and links and pictures keep only web
 * addresses. A heading that opens the note is left out if it is the @title, which may be NULL. */
char *ls_note_html(const char *text, const char *title);
