//! What a file has besides its content.

use std::fs::{self, File, Metadata};
use std::io;
#[cfg(unix)]
use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
use std::path::Path;

use crate::cli::run::content::Content;

/// Copies the mode and the access control list, and as far as this user may, the owner, the group and the other
/// extended attributes. Nobody gains a right by it.
#[cfg(unix)]
pub fn copy(original: &Content<'_>, to: &File) -> io::Result<()> {
    use xattr::FileExt;

    const SET_USER: u32 = 0o4000;
    const SET_GROUP: u32 = 0o2000;
    const GROUP_RIGHTS: u32 = 0o070;
    const ACCESS_CONTROL_LIST: &str = "system.posix_acl_access";

    let (from, mut mode) = (File::open(original.path)?, original.metadata.mode());
    if fchown(to, Some(original.metadata.uid()), None).is_err() {
        mode &= !SET_USER;
    }
    if fchown(to, None, Some(original.metadata.gid())).is_err() {
        // The group is another one, whose members had the rights of everybody.
        mode &= !(SET_GROUP | GROUP_RIGHTS) | (mode << 3 & GROUP_RIGHTS);
    }
    // A new file inherits its folder's default list.
    if to.list_xattr().is_ok_and(|mut names| names.any(|name| name == ACCESS_CONTROL_LIST)) {
        to.remove_xattr(ACCESS_CONTROL_LIST)?;
    }
    for name in from.list_xattr().into_iter().flatten() {
        let copied = from.get_xattr(&name).and_then(|value| value.map_or(Ok(()), |it| to.set_xattr(&name, &it)));
        if name == ACCESS_CONTROL_LIST {
            copied?;
        }
    }
    to.set_permissions(fs::Permissions::from_mode(mode))
}

/// The one attribute, being read-only, is set once the file is in its place.
#[cfg(not(unix))]
pub fn copy(_: &Content<'_>, _: &File) -> io::Result<()> {
    Ok(())
}

pub fn has_hard_links(_metadata: &Metadata) -> bool {
    #[cfg(unix)]
    return _metadata.nlink() > 1;
    #[cfg(not(unix))]
    false
}

/// Windows replaces no file that is read-only.
#[expect(clippy::permissions_set_readonly_false, reason = "the lint is about Unix")]
pub fn while_replaceable(path: &Path, old: &Metadata, replace: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    if cfg!(unix) {
        return replace();
    }
    let mut writable = old.permissions();
    writable.set_readonly(false);
    fs::set_permissions(path, writable)?;
    replace().and(fs::set_permissions(path, old.permissions()))
}
