//! What a file has besides its content.

use std::fs::{File, Metadata};
use std::io;

/// Copies the mode, and as far as this user may, the owner, the group and the extended attributes.
#[cfg(unix)]
pub fn copy(from: &File, metadata: &Metadata, to: &File) -> io::Result<()> {
    use std::fs::Permissions;
    use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};

    const SET_USER: u32 = 0o4000;
    const SET_GROUP: u32 = 0o2000;
    // These bits must not come to grant the rights of someone else.
    let lost_user = fchown(to, Some(metadata.uid()), None).map_or(SET_USER, |()| 0);
    let lost_group = fchown(to, None, Some(metadata.gid())).map_or(SET_GROUP, |()| 0);
    copy_extended(from, to);
    to.set_permissions(Permissions::from_mode(metadata.mode() & !(lost_user | lost_group)))
}

#[cfg(not(unix))]
pub fn copy(_: &File, metadata: &Metadata, to: &File) -> io::Result<()> {
    to.set_permissions(metadata.permissions())
}

/// Access control lists are among them.
#[cfg(target_os = "linux")]
fn copy_extended(from: &File, to: &File) {
    use rustix::fs::{XattrFlags, fgetxattr, flistxattr, fsetxattr};

    /// The kernel's limit on both the list and a value.
    const MAX_LEN: usize = 64 << 10;
    let (mut names, mut value) = (vec![0; MAX_LEN], vec![0; MAX_LEN]);
    let len = flistxattr(from, &mut names[..]).unwrap_or(0);
    for name in names[..len].split(|&byte| byte == 0).filter(|name| !name.is_empty()) {
        _ = fgetxattr(from, name, &mut value[..])
            .and_then(|len| fsetxattr(to, name, &value[..len], XattrFlags::empty()));
    }
}

#[cfg(all(unix, not(target_os = "linux")))]
fn copy_extended(_: &File, _: &File) {}

#[cfg(unix)]
pub fn has_hard_links(metadata: &Metadata) -> bool {
    std::os::unix::fs::MetadataExt::nlink(metadata) > 1
}

#[cfg(not(unix))]
pub fn has_hard_links(_: &Metadata) -> bool {
    false
}
