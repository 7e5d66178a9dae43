#include "extract/charset.h"

#include "extract/html/scan.h"

#include <string.h>
#include <unicode/ucnv.h>

/* The standard looks at 1,024 bytes, but browsers start again when they meet a later declaration. */
enum {
    META_SEARCH_BYTES = 128 * 1024,
    LONGEST_LABEL = 40
};

static const char utf8[] = "UTF-8";

/* The Encoding Standard's encodings. The first name is the ICU converter that does what browsers do;
 * the others are charsets that browsers read as that one. ICU supplies the aliases of each. */
static const char *const encodings[][5] = {
    { utf8 },
    { "UTF-16LE", "UTF-16" },
    { "UTF-16BE" },
    { "windows-1252", "ISO-8859-1", "US-ASCII" },
    { "windows-1254", "ISO-8859-9" },
    { "windows-874", "ISO-8859-11", "TIS-620" },
    { "GB18030", "GBK", "GB2312", "GB_2312-80" },
    { "windows-949", "EUC-KR" },
    { "Big5-HKSCS", "Big5" },
    { "Shift_JIS" },
    { "EUC-JP" },
    { "ISO-2022-JP" },
    { "KOI8-R" },
    { "KOI8-U" },
    { "IBM866" },
    { "macintosh" },
    { "x-mac-cyrillic" },
    { "windows-1250" },
    { "windows-1251" },
    { "windows-1253" },
    { "windows-1255" },
    { "windows-1256" },
    { "windows-1257" },
    { "windows-1258" },
    { "ISO-8859-2" },
    { "ISO-8859-3" },
    { "ISO-8859-4" },
    { "ISO-8859-5" },
    { "ISO-8859-6" },
    { "ISO-8859-7" },
    { "ISO-8859-8" },
    { "ISO-8859-10" },
    { "ISO-8859-13" },
    { "ISO-8859-14" },
    { "ISO-8859-15" },
};

static const char *icu_name(const char *label)
{
    UErrorCode status = U_ZERO_ERROR;
    return ucnv_getAlias(label, 0, &status);
}

/* NULL for a label that browsers do not know, which then counts as no declaration. */
static const char *encoding_of_label(const char *label)
{
    const char *name = label ? icu_name(label) : NULL;
    for (size_t i = 0; name && i < G_N_ELEMENTS(encodings); i++)
        for (const char *const *alias = encodings[i]; *alias; alias++)
            if (g_strcmp0(name, icu_name(*alias)) == 0)
                return encodings[i][0];
    return NULL;
}

static const char *encoding_of_meta(const LsToken *meta)
{
    if (ls_token_has(meta, LS_ATTR_CHARSET)) {
        LsSpan value = meta->values[LS_ATTR_CHARSET];
        g_autofree char *label = g_strndup(value.start, MIN(value.length, LONGEST_LABEL));
        return encoding_of_label(label);
    }
    if (!ls_token_has(meta, LS_ATTR_HTTP_EQUIV) || !ls_token_has(meta, LS_ATTR_CONTENT))
        return NULL;

    LsSpan content = meta->values[LS_ATTR_CONTENT];
    const char *found = ls_span_find(content, "charset");
    if (!found)
        return NULL;
    g_autofree char *parameter = g_strndup(found, MIN(content.start + content.length - found, LONGEST_LABEL));
    char *label = parameter + strlen("charset");
    label += strspn(label, "= \"'");
    label[strcspn(label, "; \"'")] = '\0';
    return encoding_of_label(label);
}

static const char *encoding_of_markup(const LsDocument *document)
{
    LsScanner scanner = { document->bytes, document->bytes + MIN(document->length, META_SEARCH_BYTES) };
    for (LsToken token; ls_scan(&scanner, &token);) {
        const char *encoding = token.tag == LS_TAG_META ? encoding_of_meta(&token) : NULL;
        if (encoding) /* a <meta> that could be read as ASCII is not in UTF-16 */
            return g_str_has_prefix(encoding, "UTF-16") ? utf8 : encoding;
    }
    return NULL;
}

static GBytes *convert(const char *encoding, const char *bytes, size_t length)
{
    /* No charset here turns one byte into more than three. */
    size_t capacity = 3 * length + 1;
    char *converted = g_malloc(capacity);
    UErrorCode status = U_ZERO_ERROR;
    int32_t size =
        ucnv_convert(utf8, encoding, converted, (int32_t)capacity, bytes, (int32_t)length, &status);
    return g_bytes_new_take(converted, U_SUCCESS(status) ? size : 0);
}

GBytes *ls_charset_decode(const LsDocument *document, bool is_html)
{
    UErrorCode status = U_ZERO_ERROR;
    int32_t mark_length = 0;
    const char *encoding = encoding_of_label(
        ucnv_detectUnicodeSignature(document->bytes, (int32_t)document->length, &mark_length, &status));
    size_t skip = encoding ? mark_length : 0;
    if (!encoding)
        encoding = encoding_of_label(document->charset);
    if (!encoding && is_html)
        encoding = encoding_of_markup(document);

    if (!encoding || encoding == utf8)
        return g_bytes_new_static(document->bytes + skip, document->length - skip);
    return convert(encoding, document->bytes + skip, document->length - skip);
}
