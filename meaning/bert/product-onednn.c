/* oneDNN chooses its kernels for the processor. It is loaded on demand, since merely starting it takes
 * megabytes. */
#include "common/error.h"
#include "meaning/bert/product.h"

#include <dlfcn.h>
#include <dnnl.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

static GMutex lock;
static __typeof__(dnnl_gemm_u8s8s32) *multiply;
static void (*set_threads)(int count);

bool ls_product_prepare(GError **error)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&lock);
    if (multiply)
        return true;
    void *library = dlopen(LS_ONEDNN_SONAME, RTLD_LAZY);
    if (library) {
        set_threads = dlsym(library, "omp_set_num_threads"); /* absent if it was built without OpenMP */
        multiply = dlsym(library, "dnnl_gemm_u8s8s32");
    }
    return multiply || ls_fail(error, LS_ERROR_FAILED, "the model needs the library oneDNN: %s", dlerror());
}

static int drop_constant_pages(struct dl_phdr_info *object, size_t size, void *data)
{
    if (!g_str_has_suffix(object->dlpi_name, LS_ONEDNN_SONAME))
        return 0;
    for (int i = 0; i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        size_t lead = segment->p_vaddr % (size_t)getpagesize();
        if (segment->p_type == PT_LOAD && !(segment->p_flags & PF_W))
            madvise(GSIZE_TO_POINTER(object->dlpi_addr + segment->p_vaddr - lead), lead + segment->p_memsz,
                    MADV_DONTNEED);
    }
    return 1;
}

/* dlclose() does not unload a library with C++'s unique symbols. Its code comes back from its file at need.
 */
void ls_product_rest(void)
{
    dl_iterate_phdr(drop_constant_pages, NULL);
}

bool ls_product(const guint8 *inputs, const gint8 *weights, gint32 *sums, size_t rows, size_t outputs,
                size_t depth, GError **error)
{
    /* OpenMP keeps this for each thread. */
    if (set_threads)
        set_threads(1);
    dnnl_dim_t n = (dnnl_dim_t)outputs;
    dnnl_dim_t k = (dnnl_dim_t)depth;
    dnnl_status_t status = multiply('N', 'T', 'F', (dnnl_dim_t)rows, n, k, 1, inputs, k, 0, weights, k, 0, 0,
                                    sums, n, &(gint32){ 0 });
    return status == dnnl_success || ls_fail(error, LS_ERROR_FAILED, "oneDNN failed with status %d", status);
}
