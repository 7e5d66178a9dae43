/* Landlock hides the file system, and with it other processes' memory and environment. seccomp leaves only
 * the system calls that parsing and running pdftotext and rsvg-convert need. Neither takes any privilege. */
#include "reader/sandbox.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/capability.h>
#include <linux/landlock.h>
#include <sched.h>
#include <seccomp.h>
#include <stdbool.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    READ = LANDLOCK_ACCESS_FS_READ_FILE,
    BROWSE = READ | LANDLOCK_ACCESS_FS_READ_DIR,
    RUN = BROWSE | LANDLOCK_ACCESS_FS_EXECUTE,
    /* Every right that the first Landlock knew. What later ones added, seccomp refuses. */
    ALL_RIGHTS = (LANDLOCK_ACCESS_FS_MAKE_SYM << 1) - 1,
};

static const struct {
    const char *path;
    guint64 rights;
} visible[] = {
    { "/usr/bin", RUN },
    { "/usr/lib", RUN },
    { "/usr/lib64", RUN },
    { "/lib", RUN },
    { "/lib64", RUN },
    { "/usr/share/poppler", BROWSE },
    { "/usr/share/icu", BROWSE },
    { "/usr/share/zoneinfo", BROWSE },
    /* For the text in an SVG picture. */
    { "/etc/fonts", BROWSE },
    { "/usr/share/fonts", BROWSE },
    { "/usr/share/fontconfig", BROWSE },
    { "/var/cache/fontconfig", BROWSE },
    { "/etc/ld.so.cache", READ },
    { "/dev/urandom", READ },
    { "/dev/null", READ | LANDLOCK_ACCESS_FS_WRITE_FILE },
};

static const char allowed_calls[] =
    /* memory */
    "brk mmap mmap2 mprotect mremap munmap madvise memfd_create "
    /* descriptors */
    "read readv pread64 write writev pwrite64 lseek _llseek close close_range dup dup2 dup3 pipe pipe2 "
    "epoll_create1 epoll_ctl eventfd2 poll ppoll ppoll_time64 "
    /* files, as far as Landlock shows them */
    "open openat access faccessat faccessat2 stat stat64 lstat lstat64 fstat fstat64 newfstatat fstatat64 "
    "statx getdents64 readlink readlinkat getcwd "
    /* threads and children */
    "fork vfork execve wait4 waitid pidfd_open exit exit_group futex futex_time64 set_robust_list "
    "set_tid_address rseq arch_prctl set_tls sched_yield sched_getaffinity "
    /* signals and time */
    "rt_sigaction rt_sigprocmask rt_sigreturn sigreturn sigaltstack restart_syscall clock_gettime "
    "clock_gettime64 clock_nanosleep clock_nanosleep_time64 nanosleep gettimeofday time "
    /* about itself */
    "getpid getppid gettid getuid geteuid getgid getegid getuid32 geteuid32 getgid32 getegid32 getrandom "
    "getrlimit ugetrlimit uname sysinfo";

static bool show_path(int ruleset, const char *path, guint64 rights)
{
    struct landlock_path_beneath_attr rule = { rights, open(path, O_PATH | O_CLOEXEC) };
    if (rule.parent_fd < 0)
        return true;
    long status = syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
    close(rule.parent_fd);
    return status == 0;
}

static bool hide_files(void)
{
    const struct landlock_ruleset_attr handled = { .handled_access_fs = ALL_RIGHTS };
    int ruleset = (int)syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
    if (ruleset < 0)
        return false;
    bool ok = true;
    for (size_t i = 0; ok && i < G_N_ELEMENTS(visible); i++)
        ok = show_path(ruleset, visible[i].path, visible[i].rights);
    ok = ok && syscall(SYS_landlock_restrict_self, ruleset, 0) == 0;
    close(ruleset);
    return ok;
}

/* Calls that are harmless only with certain arguments. A rule that cannot be added allows nothing. */
static void allow_in_part(scmp_filter_ctx filter)
{
    const scmp_datum_t self = getpid();
    const scmp_datum_t escapes = CLONE_NEWUSER | CLONE_PARENT;
    seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(clone), 1, SCMP_A0(SCMP_CMP_MASKED_EQ, escapes, 0));
    seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(kill), 1, SCMP_A0(SCMP_CMP_EQ, 0));
    seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(tgkill), 1, SCMP_A0(SCMP_CMP_EQ, self));
    seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(prlimit64), 1, SCMP_A0(SCMP_CMP_EQ, 0));

    /* Not F_SETOWN, which would have the kernel signal another process. */
    static const int commands[] = { F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_DUPFD, F_DUPFD_CLOEXEC };
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(fcntl), 1, SCMP_A1(SCMP_CMP_EQ, commands[i]));
        seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(fcntl64), 1, SCMP_A1(SCMP_CMP_EQ, commands[i]));
    }
}

/* Other calls fail as they would on an older kernel, which libraries know how to live with. */
static bool limit_system_calls(void)
{
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ERRNO(ENOSYS));
    if (!filter)
        return false;
    g_auto(GStrv) names = g_strsplit(allowed_calls, " ", -1);
    for (char **name = names; *name; name++)
        seccomp_rule_add(filter, SCMP_ACT_ALLOW, seccomp_syscall_resolve_name(*name), 0);
    allow_in_part(filter);
    bool ok = seccomp_load(filter) == 0;
    seccomp_release(filter);
    return ok;
}

static void limit_resources(void)
{
    setrlimit(RLIMIT_CORE, &(struct rlimit){ 0, 0 });
#ifndef LS_SANITIZED /* a sanitizer reserves terabytes of addresses */
    setrlimit(RLIMIT_AS, &(struct rlimit){ LS_SANDBOX_MAX_MEMORY, LS_SANDBOX_MAX_MEMORY });
#endif
}

/* Root could otherwise raise the limits again. */
static void drop_privileges(void)
{
    struct __user_cap_header_struct self = { .version = _LINUX_CAPABILITY_VERSION_3 };
    struct __user_cap_data_struct none[_LINUX_CAPABILITY_U32S_3] = { 0 };
    syscall(SYS_capset, &self, none);
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
}

const char *ls_sandbox_enter(void)
{
    limit_resources();
    drop_privileges();
    bool files_hidden = hide_files();
    if (!limit_system_calls())
        return "this system offers no seccomp, so the page reader is not kept from the network";
    return files_hidden ? "" : "this system offers no Landlock, so the page reader is not kept from files";
}
