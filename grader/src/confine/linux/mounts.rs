//! Gives a process a root folder that holds only what its cell lists. No other process sees it.

use super::Cell;
use grader_core::sandbox::launcher::checked;
use libc::{MS_BIND, MS_NODEV, MS_NOSUID, MS_PRIVATE, MS_RDONLY, MS_REC, MS_REMOUNT};
use std::ffi::{CStr, CString};
use std::fs::{self, File};
use std::path::Path;
use std::{env, io};

pub fn enter(cell: &Cell) -> io::Result<()> {
    let (root, here) = (&cell.mount_point, env::current_dir()?);
    let inside = |path: &Path| root.join(path.strip_prefix("/").unwrap_or(path));
    // SAFETY: both calls take one integer. The folders made below must be open to the cell's user.
    unsafe {
        checked(libc::unshare(libc::CLONE_NEWNS))?;
        libc::umask(0o022);
    }
    // Without this, the mounts below would show on the whole machine.
    mount("none", "/", c"", MS_REC | MS_PRIVATE, c"")?;
    fs::create_dir_all(root)?;
    mount("none", root, c"tmpfs", MS_NOSUID | MS_NODEV, c"mode=755,size=1m")?;

    for path in cell.readable.iter().chain(&cell.writable) {
        let target = inside(path);
        // It lies in a folder that is mounted already.
        if target.exists() {
            continue;
        }
        if path.is_dir() {
            fs::create_dir_all(&target)?;
        } else {
            fs::create_dir_all(target.parent().unwrap_or(root))?;
            File::create_new(&target)?;
        }
        mount(path, &target, c"", MS_BIND | MS_REC, c"")?;
        if !cell.writable.contains(path) {
            mount("none", &target, c"", MS_REMOUNT | MS_BIND | MS_RDONLY | MS_NOSUID, c"")?;
        }
    }
    // Programs find their own file through /proc. This one shows no other user's processes.
    fs::create_dir(root.join("proc"))?;
    mount("none", root.join("proc"), c"proc", MS_NOSUID, c"hidepid=invisible,subset=pid")?;

    fs::create_dir_all(inside(&here))?;
    std::os::unix::fs::chroot(root)?;
    env::set_current_dir(here)
}

fn mount(
    source: impl AsRef<Path>,
    target: impl AsRef<Path>,
    kind: &CStr,
    flags: libc::c_ulong,
    options: &CStr,
) -> io::Result<()> {
    let text = |path: &Path| CString::new(path.as_os_str().as_encoded_bytes());
    let (source, target) = (text(source.as_ref())?, text(target.as_ref())?);
    // SAFETY: all four are strings that end with a NUL and outlive the call.
    let result = unsafe {
        libc::mount(source.as_ptr(), target.as_ptr(), kind.as_ptr(), flags, options.as_ptr().cast())
    };
    checked(result).map(drop)
}
