#include "services/fetcher/pictures/album.h"

#include "common/error.h"
#include "common/text.h"
#include "common/url.h"
#include "extract/embedded.h"
#include "files/store.h"
#include "reader/picture/rendition.h"
#include "reader/source.h"
#include "services/fetcher/pictures/addresses.h"
#include "subjects/files.h"

enum {
    /* These keep the report well within the size of an event. */
    MAX_ADDRESS_BYTES = 400 << 10,
    MAX_SLOTS = 800,
    MAX_PROBLEM_BYTES = 300,

    LEAST_COVER_SIDE = 100,
    WIDEST_COVER = 4, /* times its height; a wider one is a banner or a formula */
};

static char *copy_text(LsAlbum *album, const char *text)
{
    return g_string_chunk_insert_const(album->texts, text);
}

LsSlot *ls_album_add(LsAlbum *album, const char *role, const char *url)
{
    LsSlot *slot = g_memdup2(&(LsSlot){ LS__STORED_FILE__INIT }, sizeof *slot);
    slot->file.role = (char *)role;
    slot->file.url = copy_text(album, url);
    g_ptr_array_add(album->slots, slot);
    return slot;
}

void ls_album_keep(LsAlbum *album, LsSlot *slot, const LsFile *file)
{
    slot->file.sha256 = copy_text(album, file->sha256);
    slot->file.media_type = copy_text(album, file->media_type);
    slot->file.size = file->size;
    slot->file.width = file->width;
    slot->file.height = file->height;
    slot->problem = NULL;
}

void ls_album_miss(LsAlbum *album, LsSlot *slot, const char *problem, bool passing)
{
    slot->problem =
        g_string_chunk_insert_len(album->texts, problem, (gssize)ls_text_fit(problem, MAX_PROBLEM_BYTES));
    slot->passing = passing;
}

static void add_icons(LsAlbum *album)
{
    const Ls__ContentFetched *page = album->link->content;
    g_autofree char *usual = ls_url_resolve(page->final_url, "/favicon.ico", NULL);
    if (*page->icon_url)
        ls_album_add(album, LS_ROLE_ICON, page->icon_url);
    if (usual && !g_str_equal(usual, page->icon_url))
        ls_album_add(album, LS_ROLE_ICON, usual)->is_fallback = *page->icon_url;
}

static void add_pictures(LsAlbum *album)
{
    const Ls__ContentFetched *page = album->link->content;
    g_autoptr(GPtrArray) addresses = ls_addresses_in_copy(page->reading_html);
    const char *lead = g_str_has_prefix(page->media_type, "image/") ? page->final_url : page->image_url;
    guint place = 0;
    if (g_ptr_array_find_with_equal_func(addresses, lead, g_str_equal, &place))
        g_ptr_array_remove_index(addresses, place);
    if (*lead)
        g_ptr_array_insert(addresses, 0, g_strdup(lead));

    size_t bytes = 0;
    for (guint i = 0; i < MIN(addresses->len, MAX_SLOTS); i++) {
        if ((bytes += strlen(addresses->pdata[i])) > MAX_ADDRESS_BYTES)
            break;
        LsSlot *slot = ls_album_add(album, LS_ROLE_PICTURE, addresses->pdata[i]);
        if (i >= LS_PAGE_MAX_PICTURES)
            ls_album_miss(album, slot, "the page has too many pictures", false);
    }
}

static LsSlot *find_slot(const LsAlbum *album, const char *role, const char *url)
{
    for (guint i = 0; i < album->slots->len; i++) {
        LsSlot *slot = album->slots->pdata[i];
        if (ls_slot_is(slot, role) && g_str_equal(slot->file.url, url))
            return slot;
    }
    return NULL;
}

static void recall(LsAlbum *album, const LsEvent *cause)
{
    const LsEvent *last = ls_link_pictures(album->link);
    const Ls__PicturesKept *attempt =
        last && g_str_equal(last->causation_id, cause->id) ? LS_PAYLOAD(PicturesKept, last) : NULL;
    for (size_t i = 0; attempt && i < attempt->n_missed; i++) {
        const Ls__MissedPicture *missed = attempt->missed[i];
        LsSlot *slot = missed->passing ? NULL : find_slot(album, missed->role, missed->url);
        if (slot)
            ls_album_miss(album, slot, missed->reason, false);
    }
    g_autoptr(GPtrArray) files = ls_subject_files(album->link->events);
    for (guint i = 0; i < files->len; i++) {
        const LsFile *file = files->pdata[i];
        LsSlot *slot = find_slot(album, file->role, file->url);
        if (slot)
            ls_album_keep(album, slot, file);
    }
}

static void free_slot(void *data)
{
    g_autofree LsSlot *slot = data;
    g_clear_pointer(&slot->embedded, g_bytes_unref);
}

LsAlbum *ls_album_new(const LsLink *link, const LsEvent *cause)
{
    LsAlbum *album = g_new(LsAlbum, 1);
    *album = (LsAlbum){ link, g_ptr_array_new_with_free_func(free_slot), g_string_chunk_new(4096) };
    if (link->kind != LS_ENTRY_LINK)
        return album;
    add_icons(album);
    add_pictures(album);
    recall(album, cause);
    return album;
}

void ls_album_free(LsAlbum *album)
{
    g_ptr_array_unref(album->slots);
    g_string_chunk_free(album->texts);
    g_free(album);
}

static void take_finding(LsAlbum *album, LsSlot *slot, const PGresult *rows, int row, bool trust_failures)
{
    LsFile file = LS__STORED_FILE__INIT;
    file.sha256 = (char *)ls_db_text(rows, row, 1);
    file.media_type = (char *)ls_db_text(rows, row, 3);
    file.size = ls_db_int(rows, row, 4);
    file.width = ls_db_int(rows, row, 5);
    file.height = ls_db_int(rows, row, 6);
    if (file.media_type)
        ls_album_keep(album, slot, &file);
    else if (!file.sha256 && trust_failures && ls_slot_is(slot, LS_ROLE_ICON))
        ls_album_miss(album, slot, ls_db_text(rows, row, 2), false);
}

void ls_album_borrow(LsAlbum *album, LsDb *db, bool trust_failures)
{
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    g_autoptr(GPtrArray) urls = g_ptr_array_new();
    g_autoptr(GPtrArray) roles = g_ptr_array_new();
    for (guint i = 0; i < album->slots->len; i++) {
        LsSlot *slot = album->slots->pdata[i];
        /* An embedded picture's name is no proof against a page that has chosen it. */
        if (ls_slot_is_settled(slot) || ls_is_embedded_name(slot->file.url))
            continue;
        g_ptr_array_add(open, slot);
        g_ptr_array_add(urls, slot->file.url);
        g_ptr_array_add(roles, slot->file.role);
    }
    g_autofree char *url_array = ls_db_list(urls);
    g_autofree char *role_array = ls_db_list(roles);
    /* If this fails, they are only fetched once more. */
    g_autoptr(PGresult) rows =
        ls_db_run(db, "services/fetcher/pictures/sql/find-known", LS_PARAMS(url_array, role_array), NULL);
    for (int row = 0; rows && row < PQntuples(rows); row++)
        take_finding(album, open->pdata[ls_db_int(rows, row, 0) - 1], rows, row, trust_failures);
}

static GHashTable *find_embedded(const Ls__ContentFetched *page, GError **error)
{
    GHashTable *found = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    for (size_t i = 0; i < page->n_sources && !*error; i++) {
        g_autoptr(GBytes) source = ls_source_read(page->sources[i], error);
        if (source)
            ls_addresses_embedded(source, found);
    }
    return found;
}

void ls_album_open_files(LsAlbum *album)
{
    g_autoptr(GHashTable) embedded = NULL;
    g_autoptr(GError) error = NULL;
    for (guint i = 0; i < album->slots->len; i++) {
        LsSlot *slot = album->slots->pdata[i];
        if (ls_slot_is_kept(slot) && !ls_files_reuse(slot->file.sha256, NULL))
            slot->file.sha256 = copy_text(album, "");
        if (ls_slot_is_settled(slot) || !ls_is_embedded_name(slot->file.url))
            continue;
        embedded = embedded ? embedded : find_embedded(album->link->content, &error);
        GBytes *address = g_hash_table_lookup(embedded, slot->file.url);
        if (address)
            slot->embedded = g_bytes_ref(address);
        else
            ls_album_miss(album, slot,
                          error ? error->message : "it was inside the page, whose source was not kept",
                          error && error->code == LS_ERROR_TRANSIENT);
    }
}

guint64 ls_album_size(const LsAlbum *album)
{
    guint64 size = 0;
    for (guint i = 0; i < album->slots->len; i++) {
        const LsSlot *slot = album->slots->pdata[i];
        size += ls_slot_is_kept(slot) ? slot->file.size : 0;
    }
    return size;
}

const LsFile *ls_album_cover(const LsAlbum *album)
{
    const LsFile *upload = album->link->upload;
    if (upload)
        return g_str_has_prefix(upload->media_type, "image/") && upload->size <= LS_PICTURE_MAX_INPUT ? upload
                                                                                                      : NULL;
    for (guint i = 0; i < album->slots->len; i++) {
        const LsSlot *slot = album->slots->pdata[i];
        const LsFile *file = &slot->file;
        if (ls_slot_is_kept(slot) && ls_slot_is(slot, LS_ROLE_PICTURE) &&
            MIN(file->width, file->height) >= LEAST_COVER_SIDE && file->width <= WIDEST_COVER * file->height)
            return file;
    }
    return NULL;
}

const char *ls_album_passing_problem(const LsAlbum *album)
{
    for (guint i = 0; i < album->slots->len; i++) {
        const LsSlot *slot = album->slots->pdata[i];
        if (slot->problem && slot->passing && !ls_slot_is(slot, LS_ROLE_ICON))
            return slot->problem;
    }
    return NULL;
}

/* Other links believe what is said of an icon, so its passing trouble is left out. */
static bool is_reported_missed(const LsSlot *slot)
{
    return slot->problem &&
           (ls_slot_is(slot, LS_ROLE_PICTURE) || (ls_slot_is(slot, LS_ROLE_ICON) && !slot->passing));
}

Ls__PicturesKept ls_album_report(const LsAlbum *album, bool unfinished)
{
    guint count = album->slots->len;
    Ls__PicturesKept report = LS__PICTURES_KEPT__INIT;
    report.page_id = (char *)(album->link->page ? album->link->page->id : "");
    report.unfinished = unfinished;
    report.files = g_new(LsFile *, count);
    /* The messages follow the pointers to them. */
    report.missed = g_malloc_n(count, sizeof(Ls__MissedPicture *) + sizeof(Ls__MissedPicture));
    for (guint i = 0; i < count; i++) {
        LsSlot *slot = album->slots->pdata[i];
        if (ls_slot_is_kept(slot))
            report.files[report.n_files++] = &slot->file;
        if (!is_reported_missed(slot))
            continue;
        Ls__MissedPicture *missed = (Ls__MissedPicture *)(report.missed + count) + report.n_missed;
        ls__missed_picture__init(missed);
        missed->url = slot->file.url;
        missed->role = slot->file.role;
        missed->reason = (char *)slot->problem;
        missed->passing = slot->passing;
        report.missed[report.n_missed++] = missed;
    }
    return report;
}
