#include "common/error.h"

G_DEFINE_QUARK(lifestream, ls_error)

bool ls_fail(GError **error, LsError code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(LS_ERROR, (int)code, format, arguments));
    va_end(arguments);
    return false;
}
