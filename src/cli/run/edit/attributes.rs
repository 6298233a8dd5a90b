//! What a file has besides its content.

pub use platform::{copy, has_hard_links, while_replaceable};

#[cfg(unix)]
mod platform {
    use std::fs::{File, Metadata, Permissions};
    use std::io;
    use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
    use std::path::Path;

    use xattr::FileExt;

    use crate::cli::run::content::Content;

    const SET_USER: u32 = 0o4000;
    const SET_GROUP: u32 = 0o2000;
    const GROUP_RIGHTS: u32 = 0o070;
    const ACCESS_CONTROL_LIST: &str = "system.posix_acl_access";

    /// Copies the mode and the access control list, and as far as this user may, the owner, the group and the other
    /// extended attributes. Nobody gains a right by it.
    pub fn copy(original: &Content<'_>, to: &File) -> io::Result<()> {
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
        to.set_permissions(Permissions::from_mode(mode))
    }

    pub fn has_hard_links(metadata: &Metadata) -> bool {
        metadata.nlink() > 1
    }

    pub fn while_replaceable(_: &Path, _: &Metadata, replace: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
        replace()
    }
}

#[cfg(not(unix))]
mod platform {
    use std::fs::{self, File, Metadata};
    use std::io;
    use std::path::Path;

    use crate::cli::run::content::Content;

    /// The one attribute, being read-only, is set once the file is in its place.
    pub fn copy(_: &Content<'_>, _: &File) -> io::Result<()> {
        Ok(())
    }

    pub fn has_hard_links(_: &Metadata) -> bool {
        false
    }

    /// Windows replaces no file that is read-only.
    #[expect(clippy::permissions_set_readonly_false, reason = "the lint is about Unix")]
    pub fn while_replaceable(path: &Path, old: &Metadata, replace: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
        let mut writable = old.permissions();
        writable.set_readonly(false);
        fs::set_permissions(path, writable)?;
        replace().and(fs::set_permissions(path, old.permissions()))
    }
}
