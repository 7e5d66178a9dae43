#include "query/export/book/container.h"

#include <string.h>
#include <zlib.h>

enum {
    ZIP_VERSION = 20,
    STORED = 0,
    FIRST_OF_JANUARY_1980 = 0x21,
    ZLIB_HEAD = 2, /* a member is a zlib stream without its two ends */
    ZLIB_TAIL = 4,
};

static void put(GString *out, size_t value, int bytes)
{
    for (int i = 0; i < bytes; i++)
        g_string_append_c(out, (char)(value >> (8 * i)));
}

static void put_zeros(GString *out, int bytes)
{
    for (int i = 0; i < bytes; i++)
        g_string_append_c(out, '\0');
}

void ls_container_add(LsContainer *container, const char *name, const void *bytes, size_t length,
                      bool compressed)
{
    uLongf room = compressBound(length);
    g_autofree Bytef *deflated = compressed ? g_malloc(room) : NULL;
    compressed = compressed && compress2(deflated, &room, bytes, length, Z_BEST_SPEED) == Z_OK;
    size_t size = compressed ? room - ZLIB_HEAD - ZLIB_TAIL : length;

    g_autoptr(GString) facts = g_string_new(NULL);
    put(facts, ZIP_VERSION, 2);
    put_zeros(facts, 2); /* flags */
    put(facts, compressed ? Z_DEFLATED : STORED, 2);
    put_zeros(facts, 2); /* the time of day */
    put(facts, FIRST_OF_JANUARY_1980, 2);
    put(facts, crc32_z(0, bytes, length), 4);
    put(facts, size, 4);
    put(facts, length, 4);
    put(facts, strlen(name), 2);
    put_zeros(facts, 2); /* the length of the extra field */

    GString *directory = g_string_append(container->directory, "PK\1\2");
    put(directory, ZIP_VERSION, 2);
    g_string_append_len(directory, facts->str, (gssize)facts->len);
    put_zeros(directory, 10); /* comment, disk and attributes */
    put(directory, container->size, 4);
    g_string_append(directory, name);

    GString *out = container->out;
    size_t before = out->len;
    g_string_append_len(g_string_append(out, "PK\3\4"), facts->str, (gssize)facts->len);
    g_string_append_len(g_string_append(out, name), compressed ? (char *)deflated + ZLIB_HEAD : bytes,
                        (gssize)size);
    container->size += out->len - before;
    container->members++;
}

LsContainer ls_container_begin(GString *out)
{
    static const char media_type[] = "application/epub+zip";
    LsContainer container = { out, g_string_new(NULL) };
    ls_container_add(&container, "mimetype", media_type, strlen(media_type), false);
    return container;
}

void ls_container_end(LsContainer *container)
{
    g_autoptr(GString) directory = g_steal_pointer(&container->directory);
    GString *out = g_string_append_len(container->out, directory->str, (gssize)directory->len);
    put_zeros(g_string_append(out, "PK\5\6"), 4); /* disks */
    put(out, container->members, 2);
    put(out, container->members, 2);
    put(out, directory->len, 4);
    put(out, container->size, 4);
    put_zeros(out, 2); /* the length of the comment */
}
