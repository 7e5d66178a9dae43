/* Compiles a function once for each of the named x86-64 targets. The loader picks the best that can run. */
#pragma once

/* With clang 14, other files cannot link to a function that has clones. ThreadSanitizer would crash in the
 * code that picks, which runs before it has started. */
#if defined(__x86_64__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define LS_CLONED_FOR(...) __attribute__((target_clones(__VA_ARGS__, "default")))
#else
#define LS_CLONED_FOR(...)
#endif
