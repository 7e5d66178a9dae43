#include "common/date.h"

#include <string.h>

#define DIGITS "0123456789"
#define LONGEST_DATE 100

/* In seconds this is the year 5138, and in the next smaller unit 1973. */
#define LARGEST_SECONDS 100000000000LL
/* 1973 again. */
#define SMALLEST_SECONDS 100000000LL

/* Nobody saved a link before 1990, which tells one kind of number from another. */
#define FIRST_YEAR 1990
#define FIRST_TIME (631152000LL * G_USEC_PER_SEC)

/* Spreadsheets count days. These are 1970, 1990 and 2100. */
#define EPOCH_DAY 25569
#define FIRST_DAY 32874
#define LAST_DAY 73051

static const LsDate unreadable = { LS_DATE_UNREADABLE };

typedef struct {
    int year, month, day;
    int hour, minute;
    double seconds;
    int offset; /* minutes east of UTC */
} Civil;

static LsDate from_time(gint64 time)
{
    return ls_time_in_range(time) ? (LsDate){ LS_DATE_READ, time } : unreadable;
}

static LsDate from_civil(const Civil *civil)
{
    g_autoptr(GDateTime) date = g_date_time_new_utc(civil->year, civil->month, civil->day, civil->hour,
                                                    civil->minute, civil->seconds);
    return date ? from_time(ls_time_from_date(date) - civil->offset * G_TIME_SPAN_MINUTE) : unreadable;
}

/* A spreadsheet may have grouped the digits, or added a fraction. */
static bool read_number(const char *text, gint64 *number, double *fraction)
{
    size_t length = strspn(text, DIGITS);
    if (length == 0)
        return false;
    g_autoptr(GString) whole = g_string_new_len(text, (gssize)length);
    const char *at = text + length;
    while (length <= 3 && *at && strspn(g_utf8_next_char(at), DIGITS) == 3) {
        at = g_utf8_next_char(at);
        g_string_append_len(whole, at, 3);
        at += 3;
    }
    *fraction = 0;
    if (*at == '.' || *at == ',') {
        g_autofree char *decimals = g_strconcat("0.", ++at, NULL);
        *fraction = g_ascii_strtod(decimals, NULL);
        at += strspn(at, DIGITS);
    }
    return !*at && g_ascii_string_to_signed(whole->str, 10, 0, G_MAXINT64, number, NULL);
}

/* 20240115, 202401151030 or 20240115103000. */
static LsDate from_packed(gint64 number)
{
    gint64 full = number < 100000000LL ? number * 1000000 : number < 1000000000000LL ? number * 100 : number;
    gint64 year = full / 10000000000LL;
    if (year < FIRST_YEAR || year > 2099)
        return unreadable;
    return from_civil(&(Civil){ (int)year, (int)(full / 100000000 % 100), (int)(full / 1000000 % 100),
                                (int)(full / 10000 % 100), (int)(full / 100 % 100), (double)(full % 100) });
}

static LsDate from_unix(gint64 number)
{
    if (number < LARGEST_SECONDS)
        return number < SMALLEST_SECONDS ? unreadable : from_time(number * G_USEC_PER_SEC);
    gint64 time = number < LARGEST_SECONDS * 1000      ? number * 1000
                  : number < LARGEST_SECONDS * 1000000 ? number
                                                       : number / 1000;
    return time < FIRST_TIME ? unreadable : from_time(time);
}

static LsDate from_number(gint64 number, double fraction)
{
    if (number == 0)
        return (LsDate){ LS_DATE_UNSET };
    if (number >= FIRST_DAY && number < LAST_DAY)
        return from_time((number - EPOCH_DAY) * G_TIME_SPAN_DAY +
                         (gint64)(fraction * 86400 + 0.5) * G_USEC_PER_SEC);
    LsDate packed = from_packed(number);
    return packed.outcome == LS_DATE_READ ? packed : from_unix(number);
}

/* What is not ISO 8601 is a day in words or numbers, with perhaps a time of day somewhere in it. */
static const GRegex *time_pattern(void)
{
    static GRegex *pattern;
    if (g_once_init_enter(&pattern))
        g_once_init_leave(
            &pattern,
            g_regex_new("(?:(?<=\\d)t)?(?<!\\d)(?<hour>\\d\\d?)(?=:|\\s*[ap]\\.?m\\b)"
                        "(?::(?<minute>\\d\\d)(?::(?<seconds>\\d\\d(?:\\.\\d+)?))?)?(?!\\d)"
                        "(?:\\s*(?<half>[ap])\\.?m\\b\\.?)?"
                        "(?:\\s*(?:utc|gmt)?(?<sign>[+-])(?<hours>[01]?\\d):?(?<minutes>[0-5]\\d)?\\b"
                        "(?:\\s*\\(.*\\)|\\s+[a-z]{3,4}$)?)?",
                        0, 0, NULL));
    return pattern;
}

static double number_in(const GMatchInfo *match, const char *name)
{
    g_autofree char *text = g_match_info_fetch_named(match, name);
    return text ? g_ascii_strtod(text, NULL) : 0;
}

static char letter_in(const GMatchInfo *match, const char *name)
{
    g_autofree char *text = g_match_info_fetch_named(match, name);
    return (char)(text ? *text : 0);
}

/* Blanks it out in @text. */
static void take_time(char *text, Civil *civil)
{
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(time_pattern(), text, 0, &match))
        return;
    civil->hour = (int)number_in(match, "hour");
    civil->minute = (int)number_in(match, "minute");
    civil->seconds = number_in(match, "seconds");
    char half = letter_in(match, "half");
    if (half && civil->hour <= 12)
        civil->hour = civil->hour % 12 + (half == 'p' ? 12 : 0);
    civil->offset = (int)(number_in(match, "hours") * 60 + number_in(match, "minutes")) *
                    (letter_in(match, "sign") == '-' ? -1 : 1);
    int start, end;
    g_match_info_fetch_pos(match, 0, &start, &end);
    memset(text + start, ' ', (size_t)(end - start));
}

/* The place, from 1, of the name that @word is or abbreviates; or 0. */
static int find_name(const char *const *names, const char *word)
{
    for (int i = 0; names[i]; i++)
        if (g_str_equal(names[i], word) || (strlen(word) >= 3 && g_str_has_prefix(names[i], word)))
            return i + 1;
    return 0;
}

int ls_month_named(const char *word)
{
    static const char *const names[] = { "january",  "february", "march",  "april",     "may",
                                         "june",     "july",     "august", "september", "october",
                                         "november", "december", NULL };
    return find_name(names, word);
}

int ls_weekday_named(const char *word)
{
    static const char *const names[] = { "monday", "tuesday",  "wednesday", "thursday",
                                         "friday", "saturday", "sunday",    NULL };
    return find_name(names, word);
}

static bool read_word(const char *word, Civil *civil)
{
    static const char *const idle[] = { "at", "of", "st", "nd", "rd", "th", "utc", "gmt", "z", NULL };
    /* CST, IST and BST each name several zones. */
    static const struct {
        const char *name;
        int hours;
    } zones[] = { { "est", -5 }, { "edt", -4 }, { "cdt", -5 }, { "mst", -7 }, { "mdt", -6 }, { "pst", -8 },
                  { "pdt", -7 }, { "cet", 1 },  { "cest", 2 }, { "eet", 2 },  { "eest", 3 }, { "jst", 9 } };
    for (size_t i = 0; i < G_N_ELEMENTS(zones); i++) {
        if (g_str_equal(word, zones[i].name)) {
            civil->offset = zones[i].hours * 60;
            return true;
        }
    }
    if (ls_weekday_named(word) || g_strv_contains(idle, word))
        return true;
    return !civil->month && (civil->month = ls_month_named(word));
}

typedef struct {
    guint count;
    int values[3];
    size_t lengths[3];
} Numbers;

static bool read_parts(const char *at, Civil *civil, Numbers *numbers)
{
    while (*at) {
        size_t digits = strspn(at, DIGITS);
        size_t letters = strspn(at, G_CSET_a_2_z);
        g_autofree char *part = g_strndup(at, digits + letters);
        if (digits > 0) {
            if (digits == 3 || digits > 4 || numbers->count == G_N_ELEMENTS(numbers->values))
                return false;
            numbers->values[numbers->count] = (int)g_ascii_strtoll(part, NULL, 10);
            numbers->lengths[numbers->count++] = digits;
        } else if (letters > 0 ? !read_word(part, civil)
                               : !g_utf8_strchr(" ,./-年月日", -1, g_utf8_get_char(at))) {
            return false;
        }
        at = *part ? at + digits + letters : g_utf8_next_char(at);
    }
    return true;
}

/* 15/01/2024, or 1/15/2024. */
static LsDate from_either_order(Civil *civil, int first, int second, LsDateOrder order)
{
    LsDateOrder proves = first > 12 ? LS_DAY_FIRST : second > 12 ? LS_MONTH_FIRST : LS_ORDER_UNKNOWN;
    bool day_first = (proves ? proves : order) == LS_DAY_FIRST;
    civil->day = day_first ? first : second;
    civil->month = day_first ? second : first;
    LsDate date = from_civil(civil);
    if (date.outcome != LS_DATE_READ)
        return date;
    date.proves = proves;
    return proves || order || first == second ? date : (LsDate){ LS_DATE_AMBIGUOUS };
}

static LsDate read_written(const char *written, LsDateOrder order)
{
    /* This makes plain spaces of the narrow one before "AM" and its like. */
    g_autofree char *plain = g_utf8_normalize(written, -1, G_NORMALIZE_NFKC);
    g_autofree char *text = g_ascii_strdown(plain, -1);
    Civil civil = { 0 };
    Numbers numbers = { 0 };
    take_time(text, &civil);
    if (!read_parts(text, &civil, &numbers) || numbers.count != (civil.month ? 2U : 3U))
        return unreadable;
    const int *values = numbers.values;
    const guint last = numbers.count - 1;
    if (numbers.lengths[0] == 4) {
        civil.year = values[0];
        civil.month = civil.month ? civil.month : values[1];
        civil.day = values[last];
        return from_civil(&civil);
    }
    /* In 24-01-15, the year is as likely to come first. */
    bool short_year = numbers.lengths[last] < 4;
    if (numbers.lengths[last] == 1 || (short_year && !civil.month && !strpbrk(text, "/.")))
        return unreadable;
    civil.year = values[last] + (!short_year ? 0 : values[last] < FIRST_YEAR % 100 ? 2000 : 1900);
    if (!civil.month)
        return from_either_order(&civil, values[0], values[1], order);
    civil.day = values[0];
    return from_civil(&civil);
}

LsDate ls_date_read(const char *text, LsDateOrder order)
{
    if (strlen(text) > LONGEST_DATE || !g_utf8_validate(text, -1, NULL))
        return unreadable;
    gint64 number;
    double fraction;
    if (read_number(text, &number, &fraction))
        return from_number(number, fraction);
    if (g_str_has_prefix(text, "0001-01-01") || g_str_has_prefix(text, "0000-00-00"))
        return (LsDate){ LS_DATE_UNSET };
    gint64 time;
    if (ls_time_parse(text, &time, NULL))
        return from_time(time);
    if (g_ascii_strncasecmp(text + strspn(text, DIGITS ".,"), "e+", 2) == 0)
        return (LsDate){ LS_DATE_ROUNDED };
    return read_written(text, order);
}
