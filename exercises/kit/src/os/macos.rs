use super::Usage;
use std::ffi::c_int;
use std::io;
use std::process::Child;
use std::time::Duration;

const RUSAGE_INFO_V4: c_int = 4;

/// `rusage_info_v4` of `<sys/resource.h>`.
#[repr(C)]
#[derive(Default)]
struct ResourceUse {
    uuid: [u8; 16],
    user_time: u64,
    system_time: u64,
    before: [u64; 26],
    /// `ri_lifetime_max_phys_footprint`
    peak_footprint: u64,
    after: [u64; 6],
}

// The system writes this many bytes, whatever we declare.
const _: () = assert!(size_of::<ResourceUse>() == 296);

/// The length of the clock's tick in nanoseconds, as a fraction.
#[repr(C)]
#[derive(Default)]
struct Timebase {
    numerator: u32,
    denominator: u32,
}

unsafe extern "C" {
    fn proc_pid_rusage(pid: c_int, version: c_int, into: *mut ResourceUse) -> c_int;
    fn mach_timebase_info(into: *mut Timebase) -> c_int;
}

pub fn usage(child: &Child) -> io::Result<Usage> {
    let (mut used, mut tick) = (ResourceUse::default(), Timebase::default());
    // SAFETY: both structs have the layout that the system fills in.
    let failed = unsafe {
        proc_pid_rusage(child.id() as c_int, RUSAGE_INFO_V4, &mut used) != 0
            || mach_timebase_info(&mut tick) != 0
    };
    if failed {
        return Err(io::Error::last_os_error());
    }
    let ticks = Duration::from_nanos(used.user_time + used.system_time);
    Ok(Usage {
        cpu: ticks * tick.numerator / tick.denominator,
        peak_bytes: used.peak_footprint,
        threads: None,
    })
}
