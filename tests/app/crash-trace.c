/* The driver preloads this into the app, so that a crash which happens once in a thousand runs says where it was. */
#include <execinfo.h>
#include <glib.h>
#include <signal.h>
#include <unistd.h>

enum { MOST_FRAMES = 40 };

static void print_trace(int number) {
    void *frames[MOST_FRAMES];

    backtrace_symbols_fd(frames, backtrace(frames, MOST_FRAMES), STDERR_FILENO);
    (void)raise(number);
}

__attribute__((constructor)) static void install(void) {
    static const int crashes[] = {SIGTRAP, SIGABRT, SIGSEGV};
    const struct sigaction action = {.sa_handler = print_trace, .sa_flags = SA_RESETHAND};
    void *frame = NULL;

    /* The first call loads a library, which a signal handler must not. */
    backtrace(&frame, 1);
    for (size_t c = 0; c < G_N_ELEMENTS(crashes); c++)
        sigaction(crashes[c], &action, NULL);
}
