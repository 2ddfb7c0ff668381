//! The system calls that a worker may make, and those that a compiler may not.
//!
//! A refused call fails with "Operation not permitted". It does not end the program, so an answer
//! that merely tries to write a log keeps its marks.

use anyhow::Result;
use grader_core::sandbox::launcher::checked;
use kit::protocol::OWN_ID;
use libc::*;
use seccompiler::SeccompCmpOp::{self, Eq, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter, SeccompRule,
};
use std::collections::BTreeMap;

/// Lets the launcher's one `execve` through, in two arguments that the call does not use. That call
/// wipes the only copy that the process can read, so a worker can never make another.
pub type Password = [u64; 2];

const REFUSE: SeccompAction = SeccompAction::Errno(EPERM as u32);

/// These reach nothing but the worker itself and what it has open, or only look at a file's name.
#[rustfmt::skip]
const WORKER_MAY: &[c_long] = &[
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_lseek, SYS_close, SYS_ppoll,
    SYS_fstat, SYS_newfstatat, SYS_statx, SYS_readlinkat, SYS_getcwd,
    SYS_brk, SYS_munmap, SYS_mprotect, SYS_mremap, SYS_madvise,
    SYS_futex, SYS_set_tid_address, SYS_set_robust_list, SYS_rseq, SYS_exit, SYS_exit_group,
    SYS_sched_yield, SYS_sched_getaffinity, SYS_getpid, SYS_gettid, SYS_getrandom, SYS_getrusage,
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_sigaltstack, SYS_restart_syscall,
    SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday, SYS_clock_nanosleep, SYS_nanosleep,
    // Under gVisor, the loader of an older C library starts nothing without the kernel's version.
    SYS_uname,
    #[cfg(target_arch = "x86_64")] SYS_arch_prctl,
    #[cfg(target_arch = "x86_64")] SYS_poll,
    #[cfg(target_arch = "x86_64")] SYS_readlink,
];

/// A host needs these too, to take an order, fork, and tell how the worker ended.
#[rustfmt::skip]
const ONLY_HOST_MAY: &[c_long] = &[
    SYS_recvmsg, SYS_recvfrom, SYS_sendto, SYS_waitid, SYS_setpgid, SYS_getppid, SYS_dup3,
    #[cfg(target_arch = "x86_64")] SYS_dup2,
];
/// The flags with which the C library's `fork` calls `clone`.
const FORK: c_int = CLONE_CHILD_CLEARTID | CLONE_CHILD_SETTID | SIGCHLD;

/// A compiler runs none of the student's code, and needs too much for a list of what it may do.
#[rustfmt::skip]
const COMPILER_MAY_NOT: &[c_long] = &[
    SYS_socket, SYS_connect, SYS_io_uring_setup, SYS_setsid, SYS_setpgid,
    SYS_kill, SYS_tkill, SYS_rt_sigqueueinfo, SYS_rt_tgsigqueueinfo, SYS_pidfd_send_signal,
    SYS_ptrace, SYS_process_vm_readv, SYS_process_vm_writev, SYS_pidfd_getfd, SYS_perf_event_open,
    SYS_unshare, SYS_setns, SYS_bpf, SYS_keyctl, SYS_add_key, SYS_request_key,
    SYS_shmget, SYS_shmat, SYS_msgget, SYS_semget, SYS_mq_open, SYS_open_by_handle_at,
    SYS_truncate, SYS_fchownat, SYS_utimensat, SYS_setxattr, SYS_lsetxattr, SYS_mknodat,
];

pub fn for_compiler() -> Result<()> {
    let refused = rules(COMPILER_MAY_NOT, &[])?;
    Ok(seccompiler::apply_filter(&program(refused, REFUSE, SeccompAction::Allow)?)?)
}

/// A host gets a worker's filter with a little more allowed, which `after_fork` takes away again.
pub fn for_worker(is_host: bool) -> Result<Password> {
    let mut password = [0; 2];
    // SAFETY: the buffer has the length given.
    checked(unsafe { getrandom(password.as_mut_ptr().cast(), size_of::<Password>(), 0) } as i64)?;

    let wide = |index, value| (index, SeccompCmpArgLen::Qword, Eq, value);
    let changes_a_file = O_WRONLY | O_RDWR | O_CREAT | O_TRUNC;
    let thread = CLONE_THREAD | CLONE_FILES;
    let conditional: &[(c_long, &[Condition])] = &[
        (SYS_openat, &[bits(2, changes_a_file | O_PATH, 0)]),
        #[cfg(target_arch = "x86_64")]
        (SYS_open, &[bits(1, changes_a_file | O_PATH, 0)]),
        // Memory of these kinds would not be counted as the worker's.
        (SYS_mmap, &[bits(3, MAP_SHARED | MAP_HUGETLB, 0)]),
        // With CLONE_VFORK, the parent would seem to be waiting for a disk.
        (SYS_clone, &[bits(0, thread | CLONE_VFORK, thread)]),
        // `abort` signals its own process. Any other signal would pass for the machine's doing.
        (SYS_tgkill, &[int(0, Eq, std::process::id() as c_int), int(2, Eq, SIGABRT)]),
        (SYS_prlimit64, &[int(0, Eq, 0), wide(2, 0)]),
        (SYS_prctl, &[int(0, Eq, PR_SET_NAME)]),
        (SYS_fcntl, &[int(1, Eq, F_GETFD)]),
        (SYS_fcntl, &[int(1, Eq, F_SETFD)]),
        (SYS_execve, &[wide(3, password[0]), wide(4, password[1])]),
    ];
    let for_host: &[(c_long, &[Condition])] = &[
        (SYS_clone, &[int(0, Eq, FORK)]),
        (SYS_tgkill, &[int(2, Eq, SIGABRT)]),
        (SYS_prctl, &[int(0, Eq, PR_SET_PDEATHSIG)]),
        (SYS_prctl, &[int(0, Eq, PR_SET_SECCOMP)]),
    ];

    let allowed = match is_host {
        true => rules(&[WORKER_MAY, ONLY_HOST_MAY].concat(), &[conditional, for_host].concat())?,
        false => rules(WORKER_MAY, conditional)?,
    };
    seccompiler::apply_filter(&program(allowed, SeccompAction::Allow, REFUSE)?)?;
    Ok(password)
}

/// The filter that a host's worker adds before it loads the student's code, as the kernel reads it.
/// It is short because a filter costs each test time by its length.
pub fn after_fork() -> Result<Vec<u8>> {
    let conditional: &[(c_long, &[Condition])] = &[
        (SYS_clone, &[bits(0, CLONE_THREAD, 0)]),
        (SYS_tgkill, &[int(0, Ne, OWN_ID as c_int)]),
        (SYS_prctl, &[int(0, Ne, PR_SET_NAME)]),
    ];
    let program = program(rules(ONLY_HOST_MAY, conditional)?, REFUSE, SeccompAction::Allow)?;
    let bytes = |step: &seccompiler::sock_filter| {
        [&step.code.to_ne_bytes()[..], &[step.jt, step.jf], &step.k.to_ne_bytes()].concat()
    };
    Ok(program.iter().flat_map(bytes).collect())
}

/// An argument by its place and size, a test, and the value to test it against.
type Condition = (u8, SeccompCmpArgLen, SeccompCmpOp, u64);
type Rules = BTreeMap<c_long, Vec<SeccompRule>>;

fn int(index: u8, test: SeccompCmpOp, value: c_int) -> Condition {
    (index, SeccompCmpArgLen::Dword, test, value as u64)
}

fn bits(index: u8, mask: c_int, value: c_int) -> Condition {
    int(index, MaskedEq(mask as u64), value)
}

/// They cover `calls` whatever the arguments, and the others where all their conditions hold.
fn rules(calls: &[c_long], conditional: &[(c_long, &[Condition])]) -> Result<Rules> {
    let mut rules: Rules = calls.iter().map(|call| (*call, Vec::new())).collect();
    for (call, conditions) in conditional {
        let conditions = conditions.iter().cloned();
        let conditions = conditions.map(|(i, size, op, v)| SeccompCondition::new(i, size, op, v));
        let rule = SeccompRule::new(conditions.collect::<Result<_, _>>()?)?;
        rules.entry(*call).or_default().push(rule);
    }
    Ok(rules)
}

fn program(rules: Rules, listed: SeccompAction, others: SeccompAction) -> Result<BpfProgram> {
    let filter = SeccompFilter::new(rules, others, listed, std::env::consts::ARCH.try_into()?)?;
    // A filter cannot see the flags of `clone3`; told that there is none, the C library uses `clone`.
    // Nor are there the calls of x32, which are the same calls under other numbers.
    const FIRST_X32_CALL: u32 = 0x4000_0000;
    let step = |code: u32, k, jt, jf| seccompiler::sock_filter { code: code as u16, jt, jf, k };
    let mut program = vec![
        step(BPF_LD | BPF_W | BPF_ABS, 0, 0, 0),
        step(BPF_JMP | BPF_JEQ | BPF_K, SYS_clone3 as u32, 1, 0),
        step(BPF_JMP | BPF_JGE | BPF_K, FIRST_X32_CALL, 0, 1),
        step(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS as u32, 0, 0),
    ];
    program.extend(BpfProgram::try_from(filter)?);
    Ok(program)
}
