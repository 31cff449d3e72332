#include "referee/sandbox/memory_files.h"

#ifdef __linux__

#include "referee/base/memory.h"

#include <errno.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/syscall.h>

enum { MEMFD_SECRET = 447, FIRST_X32_CALL = 0x40000000 };

static void add(Text *filter, struct sock_filter step) {
    text_add_bytes(filter, (const char *)&step, sizeof step);
}

static void load(Text *filter, size_t field) {
    add(filter, (struct sock_filter)BPF_STMT(BPF_LD | BPF_W | BPF_ABS, field));
}

static void refuse_if(Text *filter, int comparison, unsigned value, bool holds) {
    add(filter, (struct sock_filter)BPF_JUMP(BPF_JMP | comparison | BPF_K, value, !holds, holds));
    add(filter, (struct sock_filter)BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS));
}

void memory_files_forbid(Text *filter) {
    static const unsigned calls[] = {SYS_memfd_create, MEMFD_SECRET, SYS_shmget, SYS_msgget, SYS_semget};
#ifdef __x86_64__
    /* Any program can make the calls of 32-bit x86 too, which have other numbers. */
    load(filter, offsetof(struct seccomp_data, arch));
    refuse_if(filter, BPF_JEQ, AUDIT_ARCH_X86_64, false);
#endif
    load(filter, offsetof(struct seccomp_data, nr));
    refuse_if(filter, BPF_JGE, FIRST_X32_CALL, true);
    for (int index = 0; index < COUNT_OF(calls); index++)
        refuse_if(filter, BPF_JEQ, calls[index], true);
    add(filter, (struct sock_filter)BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW));
}

#else

void memory_files_forbid(Text *filter) {
    (void)filter;
}

#endif
