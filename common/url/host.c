/* The URL standard's host parser. */
#include "common/url/parts.h"

#include <arpa/inet.h>
#include <string.h>
#include <unicode/uidna.h>

#define NOT_A_NUMBER (-1)
#define TOO_BIG ((gint64)G_MAXUINT32 + 1)

static bool append_ipv6(GString *out, const char *text)
{
    guint16 groups[8];
    if (inet_pton(AF_INET6, text, groups) != 1)
        return false;

    /* Not inet_ntop(), which writes some addresses with a dotted tail. */
    int gap_start = -1;
    int gap_length = 1;
    for (int i = 0, run = 0; i < 8; i++) {
        run = groups[i] == 0 ? run + 1 : 0;
        if (run > gap_length) {
            gap_start = i - run + 1;
            gap_length = run;
        }
    }
    g_string_append_c(out, '[');
    for (int i = 0; i < 8; i++) {
        if (i == gap_start) {
            g_string_append(out, i == 0 ? "::" : ":");
            i += gap_length - 1;
        } else {
            g_string_append_printf(out, i < 7 ? "%x:" : "%x", g_ntohs(groups[i]));
        }
    }
    g_string_append_c(out, ']');
    return true;
}

static gint64 parse_ipv4_number(const char *at, const char *end)
{
    if (at == end)
        return NOT_A_NUMBER;
    int base = 10;
    if (end - at >= 2 && at[0] == '0') {
        base = at[1] == 'x' ? 16 : 8;
        at += base == 16 ? 2 : 1;
    }
    gint64 number = 0;
    for (; at < end; at++) {
        int digit = g_ascii_xdigit_value(*at);
        if (digit < 0 || digit >= base)
            return NOT_A_NUMBER;
        number = MIN(number * base + digit, TOO_BIG);
    }
    return number;
}

static bool ends_in_number(const char *start, const char *end)
{
    const char *dot = memrchr(start, '.', (size_t)(end - start));
    const char *label = dot ? dot + 1 : start;
    bool all_digits = label < end && label + strspn(label, "0123456789") >= end;
    return all_digits || parse_ipv4_number(label, end) != NOT_A_NUMBER;
}

static bool append_ipv4(GString *out, const char *at, const char *end)
{
    guint32 address = 0;
    for (int shift = 24; shift >= 0; shift -= 8) {
        const char *dot = memchr(at, '.', (size_t)(end - at));
        gint64 number = parse_ipv4_number(at, dot ? dot : end);
        /* The last number fills all the bytes that are left. */
        if (number == NOT_A_NUMBER || number >= (dot ? 256 : (gint64)256 << shift))
            return false;
        if (!dot) {
            address |= (guint32)number;
            g_string_append_printf(out, "%u.%u.%u.%u", address >> 24, address >> 16 & 255, address >> 8 & 255,
                                   address & 255);
            return true;
        }
        address |= (guint32)number << shift;
        at = dot + 1;
    }
    return false;
}

static const UIDNA *uts46(void)
{
    static UIDNA *shared;
    if (g_once_init_enter(&shared)) {
        UErrorCode status = U_ZERO_ERROR;
        UIDNA *opened = uidna_openUTS46(UIDNA_NONTRANSITIONAL_TO_ASCII | UIDNA_NONTRANSITIONAL_TO_UNICODE |
                                            UIDNA_CHECK_BIDI | UIDNA_CHECK_CONTEXTJ,
                                        &status);
        if (U_FAILURE(status))
            g_error("ICU has no IDNA data: %s", u_errorName(status));
        g_once_init_leave(&shared, opened);
    }
    return shared;
}

static bool domain_to_ascii(GString *domain)
{
    g_string_ascii_down(domain);
    if (g_str_is_ascii(domain->str) && !strstr(domain->str, "xn--"))
        return true;

    /* The URL standard switches these checks off. */
    const guint32 tolerated = UIDNA_ERROR_EMPTY_LABEL | UIDNA_ERROR_LABEL_TOO_LONG |
                              UIDNA_ERROR_DOMAIN_NAME_TOO_LONG | UIDNA_ERROR_LEADING_HYPHEN |
                              UIDNA_ERROR_TRAILING_HYPHEN | UIDNA_ERROR_HYPHEN_3_4;
    char ascii[2048];
    UIDNAInfo info = UIDNA_INFO_INITIALIZER;
    UErrorCode status = U_ZERO_ERROR;
    int length =
        uidna_nameToASCII_UTF8(uts46(), domain->str, (int)domain->len, ascii, sizeof ascii, &info, &status);
    if (U_FAILURE(status) || (info.errors & ~tolerated))
        return false;
    g_string_append_len(g_string_truncate(domain, 0), ascii, length);
    return true;
}

static bool has_forbidden_byte(const GString *domain)
{
    for (size_t i = 0; i < domain->len; i++)
        if (!g_ascii_isgraph(domain->str[i]))
            return true;
    return strpbrk(domain->str, "#%/:<>?@[\\]^|") != NULL;
}

bool ls_url_append_host(GString *out, const char *host, size_t length)
{
    if (length >= 2 && host[0] == '[' && host[length - 1] == ']') {
        g_autofree char *address = g_strndup(host + 1, length - 2);
        return append_ipv6(out, address);
    }

    g_autoptr(GString) domain = g_string_sized_new(length);
    ls_url_append_unescaped(domain, host, host + length);
    if (!domain_to_ascii(domain) || domain->len == 0 || has_forbidden_byte(domain))
        return false;

    const char *end = domain->str + domain->len - (domain->str[domain->len - 1] == '.');
    if (ends_in_number(domain->str, end))
        return append_ipv4(out, domain->str, end);
    g_string_append(out, domain->str);
    return true;
}
