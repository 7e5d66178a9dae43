#include "services/fetcher/pictures/album.h"
#include "extract/embedded.h"
#include "services/fetcher/pictures/addresses.h"
#include "subjects/task/events.h"
#include "tests/unit/common/fixture.h"

#define SHA "'sha256':'0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef'"
#define FILE_AT(role, url) \
    "{" SHA ",'media_type':'image/png','width':200,'height':200,'role':'" role "','url':'" url "'}"
#define PAGE                                                                     \
    "'text_content':'x','final_url':'https://a.example/p','reading_html':'<img " \
    "src=\\'https://a.example/1\\'><img src=\\'https://a.example/2\\'>'"

static GPtrArray *events;

static const LsEvent *add(const LsEventType *type, const LsEvent *cause, const char *payload)
{
    g_autoptr(json_t) object = json_from(payload);
    const LsEvent *first = events->len > 0 ? events->pdata[0] : NULL;
    const LsDraft draft = { type, .subject_id = first ? first->subject_id : NULL,
                            .causation_id = cause ? cause->id : NULL };
    g_autoptr(GError) error = NULL;
    LsEvent *event = ls_event_from_payload(&draft, object, &error);
    g_assert_no_error(error);
    g_ptr_array_add(events, event);
    return event;
}

static const LsEvent *begin(const char *page)
{
    g_clear_pointer(&events, g_ptr_array_unref);
    events = ls_events_new();
    return add(&ls_content_fetched, add(&ls_link_added, NULL, "{'url':'https://a.example/p'}"), page);
}

static void assert_work(const LsEvent *cause, guint attempts)
{
    g_autoptr(LsLink) link = ls_link_fold(events);
    LsWork work = ls_link_pictures_work(link);
    g_assert_true(work.cause == cause);
    g_assert_cmpuint(work.attempts, ==, attempts);
}

/* Each slot's last path segment, with + if it is kept and - if it is missed. */
static void assert_slots(const LsEvent *cause, const char *expected)
{
    g_autoptr(LsLink) link = ls_link_fold(events);
    g_autoptr(LsAlbum) album = ls_album_new(link, cause);
    g_autoptr(GString) found = g_string_new(NULL);
    for (guint i = 0; i < album->slots->len; i++) {
        const LsSlot *slot = album->slots->pdata[i];
        g_string_append_printf(found, "%s%s", strrchr(slot->file.url, '/'),
                               ls_slot_is_kept(slot) ? "+"
                               : slot->problem       ? "-"
                                                     : "");
    }
    g_assert_cmpstr(found->str, ==, expected);
}

static void test_an_old_page_waits_to_be_asked(void)
{
    begin("{" PAGE "}");
    assert_work(NULL, 0);
    const LsEvent *request = add(&ls_pictures_requested, NULL, "{}");
    assert_work(request, 0);
    const LsEvent *again = add(&ls_pictures_requested, NULL, "{}");
    add(&ls_pictures_kept, request, "{}");
    assert_work(again, 0);
    add(&ls_work_failed, again, "{'task':'pictures'}");
    assert_work(NULL, 0);
}

static void test_a_retry_asks_only_for_what_may_pass(void)
{
    const LsEvent *page = begin(
        "{" PAGE
        ",'wants_pictures':true,'image_url':'https://a.example/lead','icon_url':'https://a.example/i'}");
    assert_slots(page, "/i/favicon.ico/lead/1/2");
    add(&ls_pictures_kept, page,
        "{'unfinished':true,'files':[" FILE_AT(
            "picture",
            "https://a.example/lead") "],'missed':["
                                      "{'url':'https://a.example/1','role':'picture','reason':'gone'},"
                                      "{'url':'https://a.example/"
                                      "2','role':'picture','reason':'busy','passing':true}]}");
    add(&ls_work_deferred, page, "{'task':'pictures','attempts':1,'retry_at':'2030-01-01T00:00:00Z'}");
    assert_work(page, 1);
    assert_slots(page, "/i/favicon.ico/lead+/1-/2");
    assert_slots(add(&ls_pictures_requested, NULL, "{}"), "/i/favicon.ico/lead+/1/2");
}

static void test_a_cancelled_import_takes_its_pictures_along(void)
{
    const LsEvent *page = begin("{" PAGE ",'wants_pictures':true}");
    g_autofree char *withdrawal = g_strdup_printf("{'import_id':'%s'}", page->correlation_id);
    assert_work(page, 0);
    add(&ls_link_import_cancelled, NULL, withdrawal);
    assert_work(NULL, 0);
}

static void test_a_link_to_a_picture_keeps_it(void)
{
    assert_slots(begin("{'media_type':'image/png','final_url':'https://a.example/moss.png'}"),
                 "/favicon.ico/moss.png");
}

static void test_the_report_of_any_page_fits_in_an_event(void)
{
    for (int length = 30; length <= 3000; length *= 10) {
        g_autoptr(GString) page = g_string_new("{'text_content':'x','reading_html':'");
        for (int i = 0; page->len < 800 * 1000; i++)
            g_string_append_printf(page, "<img src=\\'https://a.example/%0*d\\'>", length, i);
        const LsEvent *cause = begin(g_string_append(page, "'}")->str);
        g_autoptr(LsLink) link = ls_link_fold(events);
        g_autoptr(LsAlbum) album = ls_album_new(link, cause);
        g_autofree char *problem = g_strnfill(5000, 'x');
        guint open = 0;
        for (guint i = 0; i < album->slots->len; i++) {
            open += !ls_slot_is_settled(album->slots->pdata[i]);
            ls_album_miss(album, album->slots->pdata[i], problem, false);
        }
        g_assert_cmpuint(open, <=, LS_PAGE_MAX_PICTURES);
        Ls__PicturesKept report = ls_album_report(album, false);
        g_assert_cmpuint(protobuf_c_message_get_packed_size(&report.base), <, 900 * 1000);
        g_free(report.files);
        g_free(report.missed);
    }
}

static void test_addresses_in_a_copy(void)
{
    g_autoptr(GPtrArray) found =
        ls_addresses_in_copy("<p>&lt;img src=\"no\"</p><img src=\"a?b&amp;c=&#39;\" alt=\"\"><img "
                             "src=\"d\"><img src=\"d\"><img src=\"cut");
    g_assert_cmpuint(found->len, ==, 2);
    g_assert_cmpstr(found->pdata[0], ==, "a?b&c='");
}

static void test_embedded_pictures_however_they_are_quoted(void)
{
    g_autofree char *filling = g_strnfill(LS_EMBEDDED_LEAST_BYTES, 'A');
    g_autofree char *address = g_strconcat("data:image/png;base64,", filling, NULL);
    const char *const around[][2] = {
        { "<img src=\"", "\">" }, { "<img src='", "'>" }, { "<img src=", " alt>" }, { "<img src=", ">" }
    };
    for (size_t i = 0; i < G_N_ELEMENTS(around); i++) {
        char *page = g_strconcat("url(data:image/gif,)", around[i][0], address, around[i][1], NULL);
        g_autoptr(GBytes) source = g_bytes_new_take(page, strlen(page));
        g_autoptr(GHashTable) found =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
        ls_addresses_embedded(source, found);
        g_assert_cmpuint(g_hash_table_size(found), ==, 1);
        g_assert_true(g_hash_table_contains(found, ls_embedded_name(address, strlen(address)).text));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/album/old-page", test_an_old_page_waits_to_be_asked);
    g_test_add_func("/album/retry", test_a_retry_asks_only_for_what_may_pass);
    g_test_add_func("/album/cancelled-import", test_a_cancelled_import_takes_its_pictures_along);
    g_test_add_func("/album/link-to-picture", test_a_link_to_a_picture_keeps_it);
    g_test_add_func("/album/size", test_the_report_of_any_page_fits_in_an_event);
    g_test_add_func("/album/addresses", test_addresses_in_a_copy);
    g_test_add_func("/album/embedded", test_embedded_pictures_however_they_are_quoted);
    return g_test_run();
}
