/* A tag fits a page that is near its links, compared with how near those are to each other and with how near
 * the page is to links that got other tags. A link without tags says nothing: nobody tags everything. */
#include "services/enricher/tags/lessons.h"

#include "meaning/vector.h"
#include "services/enricher/tags/chores.h"
#include "subjects/tags/slug.h"

#include <float.h>
#include <math.h>

#define NEIGHBOURS 3
#define MOST_JUDGED 24 /* tags for one page */
#define MOST_VISITED 200

#define GIVING_ODDS 0.3F
#define SUGGESTING_ODDS (-4.0F)

/* A name that is this near its links describes them, as `bread` does and `project-x` does not. */
#define TELLING_NAME 0.25F

/* With fewer, the other links tell nothing of what is usual in the library. */
#define FEWEST_OTHERS 10

/* A logistic regression, fitted to the tuning part of what bench/learning.py reads. */
typedef struct {
    float nearest, centre, cohesion, rivals, name, own_name, bias;
} Weights;

typedef struct {
    float unrelated; /* the usual cosine */
    float least;     /* a link that is further from the page is no neighbour */
    float close; /* a link that is further is no rival, and taking a tag off it does not bear on the page */
    Weights weights;
} Scale;

static const Scale scales[LS_SPACES] = {
    [LS_SPACE_MEANING] = { 0.09F, 0.25F, 0.42F, { 4.3F, 19.7F, -6.3F, -21.7F, 0, 0, 0.9F } },
    [LS_SPACE_WORDS] = { 0.02F, 0.12F, 0.28F, { 7.0F, 18.3F, -7.6F, -18.0F, 0, 0, -0.6F } },
};
static const Weights weights_with_name = { 4.3F, 11.9F, -2.3F, -17.9F, 12.7F, -7.4F, 0.2F };

typedef struct {
    char *name;
    char *key;
    bool is_chore;
    GPtrArray *given;   /* Examples */
    GPtrArray *refused; /* likewise */
    GBytes *name_vector;

    guint measured_at; /* the version of the lessons that the next three are of */
    float cohesion;    /* the mean cosine among its links */
    float to_others;   /* and from them to the rest, or NAN */
    float own_name;    /* and to its name */
} Tag;

typedef struct {
    GBytes *vector;
    const gint8 *values;
    float scale;
    GPtrArray *gave; /* Tags */
    GPtrArray *took_off;
    float cosine; /* with the page that is being judged */
} Example;

struct LsLessons {
    const Scale *scale;
    GHashTable *examples; /* by id */
    GHashTable *tags;     /* by key */
    size_t length;        /* of every vector: that of the first */
    float *sum;           /* of them all, each of norm 1 */
    guint version;
};

static void free_tag(void *data)
{
    g_autofree Tag *tag = data;
    g_free(tag->name);
    g_free(tag->key);
    g_ptr_array_unref(tag->given);
    g_ptr_array_unref(tag->refused);
    g_bytes_unref(tag->name_vector);
}

static void free_example(void *data)
{
    g_autofree Example *example = data;
    g_bytes_unref(example->vector);
    g_ptr_array_unref(example->gave);
    g_ptr_array_unref(example->took_off);
}

LsLessons *ls_lessons_new(LsSpace space)
{
    LsLessons *lessons = g_new(LsLessons, 1);
    *lessons =
        (LsLessons){ &scales[space], g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_example),
                     g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_tag) };
    return lessons;
}

void ls_lessons_free(LsLessons *lessons)
{
    g_hash_table_unref(lessons->examples);
    g_hash_table_unref(lessons->tags);
    g_free(lessons->sum);
    g_free(lessons);
}

/* Examples */

static void accumulate(float *sum, size_t length, const Example *example, float sign)
{
    for (size_t i = 0; i < length; i++)
        sum[i] += sign * example->scale * (float)example->values[i];
}

static Tag *meet_tag(LsLessons *lessons, const char *name)
{
    g_autofree char *key = ls_tag_key(name);
    Tag *tag = g_hash_table_lookup(lessons->tags, key);
    if (!tag) {
        tag = g_new(Tag, 1);
        *tag = (Tag){ g_strdup(name), g_steal_pointer(&key), ls_tag_is_chore(name), g_ptr_array_new(),
                      g_ptr_array_new() };
        g_hash_table_insert(lessons->tags, tag->key, tag);
    }
    return tag;
}

/* After a merge a link may have a tag twice, or both have it and have lost it. */
static void enrol(LsLessons *lessons, Example *example, char *const *names, bool are_given)
{
    for (; *names; names++) {
        Tag *tag = meet_tag(lessons, *names);
        GPtrArray *examples = are_given ? tag->given : tag->refused;
        bool is_given = tag->given->len > 0 && tag->given->pdata[tag->given->len - 1] == example;
        if (is_given)
            continue;
        g_ptr_array_add(examples, example);
        g_ptr_array_add(are_given ? example->gave : example->took_off, tag);
    }
}

void ls_lessons_set(LsLessons *lessons, const char *id, GBytes *vector, char *const *gave,
                    char *const *took_off)
{
    ls_lessons_remove(lessons, id);
    size_t length;
    const gint8 *values = g_bytes_get_data(vector, &length);
    if (!lessons->sum) {
        lessons->length = length;
        lessons->sum = g_new0(float, length);
    }
    if (length != lessons->length || length == 0)
        return;
    Example *example = g_new(Example, 1);
    *example = (Example){ g_bytes_ref(vector), values, ls_vector_scale(values, length), g_ptr_array_new(),
                          g_ptr_array_new() };
    enrol(lessons, example, gave, true);
    enrol(lessons, example, took_off, false);
    accumulate(lessons->sum, length, example, 1);
    g_hash_table_insert(lessons->examples, g_strdup(id), example);
    lessons->version++;
}

bool ls_lessons_remove(LsLessons *lessons, const char *id)
{
    Example *example = g_hash_table_lookup(lessons->examples, id);
    if (!example)
        return false;
    for (guint i = 0; i < example->gave->len; i++)
        g_ptr_array_remove_fast(((Tag *)example->gave->pdata[i])->given, example);
    for (guint i = 0; i < example->took_off->len; i++)
        g_ptr_array_remove_fast(((Tag *)example->took_off->pdata[i])->refused, example);
    accumulate(lessons->sum, lessons->length, example, -1);
    lessons->version++;
    return g_hash_table_remove(lessons->examples, id);
}

guint ls_lessons_size(const LsLessons *lessons)
{
    return g_hash_table_size(lessons->examples);
}

guint ls_lessons_count(LsLessons *lessons, const char *name)
{
    g_autofree char *key = ls_tag_key(name);
    const Tag *tag = g_hash_table_lookup(lessons->tags, key);
    return tag ? tag->given->len : 0;
}

/* Judging */

typedef struct {
    LsLessons *lessons;
    const LsPupil *pupil;
    GPtrArray *neighbours; /* Examples, the nearest first */
} Trial;

/* Brings another model's cosine to the scale that the weights were fitted on. */
static float rescale(const Trial *trial, float cosine)
{
    float theirs = trial->pupil->unrelated;
    float ours = trial->lessons->scale->unrelated;
    return isnan(theirs) ? cosine : ours + (cosine - theirs) * (1 - ours) / (1 - theirs);
}

/* The sum of a set's vectors gives the mean of all its cosines, at a cost that is linear. */
static void measure(const Trial *trial, Tag *tag)
{
    const LsLessons *lessons = trial->lessons;
    if (tag->measured_at == lessons->version)
        return;
    tag->measured_at = lessons->version;
    if (!tag->name_vector && trial->pupil->embed_name)
        tag->name_vector = trial->pupil->embed_name(tag->name, trial->pupil->data);
    g_autofree float *sum = g_new0(float, lessons->length);
    float count = (float)tag->given->len;
    tag->own_name = 0;
    for (guint i = 0; i < tag->given->len; i++) {
        const Example *example = tag->given->pdata[i];
        accumulate(sum, lessons->length, example, 1);
        tag->own_name += tag->name_vector ? ls_vector_cosine(tag->name_vector, example->vector) / count : 0;
    }
    float within = 0;
    float across = 0;
    for (size_t i = 0; i < lessons->length; i++) {
        within += sum[i] * sum[i];
        across += sum[i] * (lessons->sum[i] - sum[i]);
    }
    float others = (float)ls_lessons_size(lessons) - count;
    tag->cohesion =
        count > 1 ? rescale(trial, (within - count) / (count * (count - 1))) : lessons->scale->close;
    tag->to_others = others >= FEWEST_OTHERS ? rescale(trial, across / (count * others)) : NAN;
}

/* Links that share a subject are nearer to each other than to the rest, by more than so few would be by
 * chance. */
static bool is_about_content(const Trial *trial, Tag *tag)
{
    GHashTable *off_topic = trial->pupil->off_topic;
    if (tag->is_chore || tag->given->len == 0 || (off_topic && g_hash_table_contains(off_topic, tag->key)))
        return false;
    measure(trial, tag);
    const Scale *scale = trial->lessons->scale;
    float usual = fmaxf(scale->unrelated, tag->to_others);
    float margin = scale->close * (0.15F + 0.3F / sqrtf((float)tag->given->len));
    return tag->own_name >= TELLING_NAME || tag->cohesion >= usual + margin;
}

static int nearest_first(const void *left, const void *right)
{
    float one = (*(Example *const *)left)->cosine;
    float other = (*(Example *const *)right)->cosine;
    return (one < other) - (one > other);
}

static void find_neighbours(Trial *trial)
{
    size_t length;
    const gint8 *values = g_bytes_get_data(trial->pupil->vector, &length);
    float scale = ls_vector_scale(values, length);
    GHashTableIter each;
    g_hash_table_iter_init(&each, trial->lessons->examples);
    const char *id;
    for (Example *example; g_hash_table_iter_next(&each, (void **)&id, (void **)&example);) {
        float cosine = (float)ls_vector_dot(values, example->values, length) * scale * example->scale;
        example->cosine = g_strcmp0(id, trial->pupil->id) == 0 ? 0 : rescale(trial, cosine);
        if (example->cosine >= trial->lessons->scale->least)
            g_ptr_array_add(trial->neighbours, example);
    }
    g_ptr_array_sort(trial->neighbours, nearest_first);
    g_ptr_array_set_size(trial->neighbours, (int)MIN(trial->neighbours->len, MOST_VISITED));
}

/* The mean cosine of the nearest @count of @examples, which it sorts. */
static float nearness(GPtrArray *examples, guint count)
{
    g_ptr_array_sort(examples, nearest_first);
    count = MIN(count, examples->len);
    float sum = 0;
    for (guint i = 0; i < count; i++)
        sum += ((Example *)examples->pdata[i])->cosine;
    return count > 0 ? sum / (float)count : 0;
}

static bool is_rival(const Trial *trial, const Example *example, const Tag *tag)
{
    if (g_ptr_array_find(example->gave, tag, NULL))
        return false;
    for (guint i = 0; i < example->gave->len; i++)
        if (is_about_content(trial, example->gave->pdata[i]))
            return true;
    return g_ptr_array_find(example->took_off, tag, NULL);
}

static float nearness_of_rivals(const Trial *trial, const Tag *tag)
{
    float sum = 0;
    guint found = 0;
    for (guint i = 0; i < trial->neighbours->len && found < NEIGHBOURS; i++) {
        const Example *example = trial->neighbours->pdata[i];
        if (is_rival(trial, example, tag)) {
            sum += example->cosine;
            found++;
        }
    }
    const Scale *scale = trial->lessons->scale;
    return fmaxf((sum + (float)(NEIGHBOURS - found) * scale->unrelated) / NEIGHBOURS, scale->close);
}

static float odds_of(const Trial *trial, Tag *tag)
{
    bool has_name = tag->own_name >= TELLING_NAME;
    const Weights *weights = has_name ? &weights_with_name : &trial->lessons->scale->weights;
    float cohesion = fmaxf(tag->cohesion, 0);
    float centre =
        nearness(tag->given, G_MAXUINT) / sqrtf(cohesion + (1 - cohesion) / (float)tag->given->len);
    float name = has_name ? ls_vector_cosine(tag->name_vector, trial->pupil->vector) : 0;
    return weights->nearest * nearness(tag->given, NEIGHBOURS) + weights->centre * centre +
           weights->cohesion * cohesion + weights->rivals * nearness_of_rivals(trial, tag) +
           weights->name * name + weights->own_name * tag->own_name + weights->bias;
}

/* Where the user has both given a tag and taken it off, the nearer link has the say. */
static bool is_refused(const Trial *trial, Tag *tag)
{
    float nearest = nearness(tag->refused, 1);
    return nearest >= trial->lessons->scale->close && nearest >= nearness(tag->given, 1) - FLT_EPSILON;
}

static void judge(const Trial *trial, Tag *tag, GArray *verdicts)
{
    LsVerdict verdict = { .fit = LS_FIT_REFUSED, .odds = -INFINITY };
    if (!is_refused(trial, tag)) {
        if (!is_about_content(trial, tag) || (verdict.odds = odds_of(trial, tag)) < SUGGESTING_ODDS)
            return;
        verdict.fit =
            verdict.odds >= GIVING_ODDS && tag->given->len >= LS_FEWEST_EXAMPLES ? LS_FIT_GIVEN : LS_FIT_NEAR;
    }
    verdict.name = g_strdup(tag->name);
    g_array_append_val(verdicts, verdict);
}

static void judge_new(const Trial *trial, const GPtrArray *tags, GHashTable *judged, GArray *verdicts)
{
    for (guint i = 0; i < tags->len && g_hash_table_size(judged) < MOST_JUDGED; i++)
        if (g_hash_table_add(judged, tags->pdata[i]))
            judge(trial, tags->pdata[i], verdicts);
}

static int likeliest_first(const void *left, const void *right)
{
    const LsVerdict *one = left;
    const LsVerdict *other = right;
    return one->odds == other->odds ? g_strcmp0(one->name, other->name) : one->odds < other->odds ? 1 : -1;
}

static void clear_verdict(void *verdict)
{
    g_free(((LsVerdict *)verdict)->name);
}

GArray *ls_verdicts_new(void)
{
    GArray *verdicts = g_array_new(FALSE, FALSE, sizeof(LsVerdict));
    g_array_set_clear_func(verdicts, clear_verdict);
    return verdicts;
}

GArray *ls_lessons_judge(LsLessons *lessons, const LsPupil *pupil)
{
    GArray *verdicts = ls_verdicts_new();
    if (!pupil->vector || g_bytes_get_size(pupil->vector) != lessons->length)
        return verdicts;
    g_autoptr(GPtrArray) neighbours = g_ptr_array_new();
    Trial trial = { lessons, pupil, neighbours };
    find_neighbours(&trial);
    g_autoptr(GHashTable) judged = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < neighbours->len; i++) {
        const Example *example = neighbours->pdata[i];
        judge_new(&trial, example->took_off, judged, verdicts);
        judge_new(&trial, example->gave, judged, verdicts);
    }
    g_array_sort(verdicts, likeliest_first);
    return verdicts;
}
