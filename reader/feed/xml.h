/* XML as sites write it, which is often not XML. A conforming parser stops at the first bare "&", and one in
 * its recovery mode loses text after it. This one reads any text, knows HTML's entities and no DTD's, and
 * ignores the case of names. */
#pragma once

#include "extract/article.h"
#include "extract/html/scan.h"

/* Elements lie in one array in the document's order, so an element's descendants follow it. One that was
 * never closed is empty, and what followed it are its siblings. */
typedef struct {
    LsSpan name;
    LsSpan attributes;
    LsSpan inner;
    guint descendants;
    bool cut; /* the document ends inside it */
} LsXml;

/* An array of LsXml that point into @text, which is UTF-8. The first stands for the document. */
GArray *ls_xml_parse(const char *text);

/* What follows @element and all that is in it. */
static inline const LsXml *ls_xml_after(const LsXml *element)
{
    return element + 1 + element->descendants;
}

/* Whatever its prefix. */
bool ls_xml_is(const LsXml *element, const char *name);

/* The first child of that name after @previous. A name without a prefix has that of @parent. Either element
 * may be NULL. */
const LsXml *ls_xml_next(const LsXml *parent, const LsXml *previous, const char *name);

static inline const LsXml *ls_xml_child(const LsXml *parent, const char *name)
{
    return ls_xml_next(parent, NULL, name);
}

/* These give NULL for what is missing or blank, and trim the rest. Tags within the text stay as written. */
char *ls_xml_attribute(const LsXml *element, const char *name);
char *ls_xml_text(const LsXml *element);

/* Replaces only references that end in ";", since addresses come with a bare "&copy=1". */
void ls_xml_unescape(GString *out, LsSpan text);

/* @document in UTF-8, by its byte order mark, else its XML declaration, else its header: a server's default
 * is wrong more often than the file is. Like ls_charset_decode(), it does not validate. */
GBytes *ls_xml_decode(const LsDocument *document);
